% label = t(f"setting.{field.name}")
<form class="field" method="post" action="/settings/{{field.name}}">
% if field.choices:
  <fieldset>
    <legend>{{label}}</legend>
    <div class="choices">
    % for choice in field.choices:
      <label><input type="radio" name="value" value="{{choice}}"{{" checked" if choice == field.value else ""}}><span>{{t.known.get(f"choice.{choice}", choice)}}</span></label>
    % end
    </div>
  </fieldset>
% else:
  <label for="{{field.name}}">{{label}}</label>
  <div class="row">
    <input id="{{field.name}}" name="value" type="{{'range' if field.slides else 'number'}}" value="{{field.value}}"
      min="{{field.least}}" max="{{field.most}}" step="{{1 if field.whole else 'any'}}" required
      inputmode="{{'numeric' if field.whole else 'decimal'}}">
    % if field.slides:
    <output for="{{field.name}}">{{field.value}}</output>
    % end
  </div>
% end
  <button class="plain">{{t("save")}}</button>
</form>
