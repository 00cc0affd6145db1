<form class="stack" method="post" action="{{action}}">
  <div class="field">
    <label for="{{id}}">{{label}}<small>{{hint}}</small></label>
    <input type="text" id="{{id}}" name="value" value="" required
      placeholder="{{t('children.empty')}}" autocomplete="off" autocapitalize="words" spellcheck="false" enterkeyhint="done">
    <button>{{t("children.add_button")}}</button>
  </div>
</form>
