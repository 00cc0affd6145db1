<section>
  <h2>{{t("box.sound")}}</h2>
% for name in ("language", "audio.max_volume", "music"):
  % include("field", field=field_of(name))
% end
</section>
<section>
  <h2>{{t("box.play")}}</h2>
% for name in ("pace", "story", "tips"):
  % include("field", field=field_of(name))
% end
</section>
<section>
  <h2>{{t("box.limits")}}<small>{{t("box.limits_hint")}}</small></h2>
  <div class="pair">
% for name in ("limits.games", "limits.minutes"):
  % include("field", field=field_of(name))
% end
  </div>
</section>
<section id="code">
  <h2>{{t("box.code")}}<small>{{t("box.code_hint")}}</small></h2>
  <div class="field" id="the-code" data-live>
  % if code:
    <ol class="code">
    % for button in code:
      <li>{{!token(button)}}<span class="unseen">{{t(f"colour.{button}")}}</span></li>
    % end
    </ol>
    <form method="post" action="/settings/limits.code"><button class="danger">{{t("box.code_remove")}}</button></form>
  % else:
    <p>{{t("box.code_none")}}</p>
  % end
  </div>
  <details>
    <summary>{{t("box.code_change")}}</summary>
    <form class="stack" method="post" action="/settings/limits.code">
    % for number in range(1, code_length + 1):
      <fieldset>
        <legend>{{t("box.code_press", number=number)}}</legend>
        <div class="choices">
        % for button in colours:
          <label><input type="radio" name="value{{number}}" value="{{button}}" aria-label="{{t(f'colour.{button}')}}" required><span>{{!token(button)}}</span></label>
        % end
        </div>
      </fieldset>
    % end
      <button class="main">{{t("box.code_save")}}</button>
    </form>
  </details>
</section>
% for name, source in recordings.items():
<section id="{{name}}">
  <div class="row">
    <h2 class="grow">{{t(f"box.{name}")}}</h2>
    % include("hear", what=f"box.{name}", label=t(f"box.hear_{name}"))
  </div>
  <details>
    <summary>{{t("box.record")}}</summary>
    <div class="stack">
      <p class="hint">{{t("box.record_hint", seconds=seconds)}} {{t("recording.hint")}}</p>
      % include("recorder", slot=f"box.{name}", source=source)
    </div>
  </details>
</section>
% end
