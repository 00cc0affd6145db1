<form class="field grow" method="post" action="/children/{{child.id}}/name">
  <input type="hidden" name="was" value="{{child.name}}">
  <label for="name-{{child.id}}">{{label}}<small>{{hint}}</small></label>
  <input type="text" id="name-{{child.id}}" name="value" value="{{child.name}}"
    placeholder="{{t('children.empty')}}" autocomplete="off" autocapitalize="words" spellcheck="false" enterkeyhint="done">
  <button class="plain">{{t("save")}}</button>
</form>
