% for group, fields in groups.items():
<section class="{{group}}">
  <h2>{{t(f"box.{group}")}}<small>{{t.known.get(f"box.{group}_hint", "")}}</small></h2>
  <div class="{{'pair' if group == 'limits' else 'stack'}}">
  % for field in fields:
    % include("field", field=field)
  % end
  </div>
</section>
% end
<section id="code">
  <h2>{{t("box.code")}}<small>{{t("box.code_hint")}}</small></h2>
  <div class="field">
  % if code:
    <ol class="code">
    % for button in code:
      <li>{{!token(button)}}<span class="unseen">{{t(f"colour.{button}")}}</span></li>
    % end
    </ol>
    <form method="post" action="/settings/limits.code"><input type="hidden" name="remove" value="code"><button class="danger">{{t("box.code_remove")}}</button></form>
  % else:
    <p>{{t("box.code_none")}}</p>
  % end
  </div>
  <details>
    <summary>{{t("box.code_change")}}</summary>
    <form class="stack" method="post" action="/settings/limits.code" autocomplete="off">
    % for number in range(1, code_presses + 1):
      <fieldset>
        <legend>{{t("box.code_press", number=number)}}</legend>
        <div class="choices">
        % for button in colours:
          <label><input type="radio" name="press{{number}}" value="{{button}}" aria-label="{{t(f'colour.{button}')}}" required><span>{{!token(button)}}</span></label>
        % end
        </div>
      </fieldset>
    % end
      <button class="main">{{t("box.code_save")}}</button>
    </form>
  </details>
</section>
% for line in lines:
% name = line.removeprefix("box.")
<section id="{{name}}">
  <div class="row">
    <h2 class="grow">{{t(f"box.{name}")}}</h2>
    % include("hear", what=line, label=t(f"box.hear_{name}"))
  </div>
  <details>
    <summary>{{t("box.record")}}</summary>
    <div class="stack">
      <p class="hint">{{t("box.record_hint", seconds=seconds)}} {{t("recording.hint")}}</p>
      % include("recorder", subject=line, source=source_of(line))
    </div>
  </details>
</section>
% end
