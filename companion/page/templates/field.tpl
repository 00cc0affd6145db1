% label = t(f"setting.{field.name}")
% # Without autocomplete="off", Back fills a form with what was typed and not with what was saved.
<form class="field" method="post" action="/settings/{{field.name}}" autocomplete="off">
% if field.control == "radio":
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
  % if field.control == "range":
  <div class="row">
    <input id="{{field.name}}" name="value" type="range" value="{{field.value}}" min="{{field.choices[0]}}" max="{{field.choices[-1]}}">
    <output for="{{field.name}}">{{field.value}}</output>
  </div>
  % elif field.control == "select":
  <select id="{{field.name}}" name="value">
    % for choice in field.choices:
    <option value="{{choice}}"{{" selected" if choice == field.value else ""}}>{{t("choice.no_limit") if choice == "0" else choice.replace(".", t("point"))}}</option>
    % end
  </select>
  % else:
  <input id="{{field.name}}" name="value" type="text" value="{{'' if field.value == '0' else field.value.replace('.', t('point'))}}" placeholder="{{t('choice.no_limit')}}"
    inputmode="decimal" enterkeyhint="done">
  % end
% end
  <button class="plain">{{t("save")}}</button>
</form>
