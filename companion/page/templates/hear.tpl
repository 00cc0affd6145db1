<a class="hear button round main" href="/hear/{{what}}" aria-label="{{label}}">{{!picture("play")}}</a>
