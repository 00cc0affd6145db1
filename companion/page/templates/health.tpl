% if not groups["fault"] and not groups["doubt"]:
<section>
  <div class="row">
    <span class="portrait">{{!picture("tick")}}</span>
    <h2 class="grow">{{t("health.well")}}<small>{{t("health.well_hint")}}</small></h2>
  </div>
</section>
% end
% for group, found in groups.items():
% if found:
<section>
  <h2>{{t(f"health.{group}s", count=len(found))}}</h2>
  % for (heading, advice), problems in found.items():
  <div class="finding {{group}}">
    <h3>{{heading}}</h3>
    % for file, number in sorted({(each.place.file.name, n) for each in problems if each.place for n in each.place.lines}):
    <p><b>{{t("health.line", file=file, number=number)}}</b></p>
    % end
    <p>{{advice}}</p>
    <details>
      <summary class="hint">{{t("health.details")}}</summary>
      % for problem in problems:
      <p><code lang="en">{{problem.message}}</code></p>
      % end
    </details>
  </div>
  % end
</section>
% end
% end
<section class="with-script">
  <h2>{{t("health.buttons")}}<small>{{t("health.buttons_hint")}}</small></h2>
  <button type="button" class="button" id="test-buttons" aria-pressed="false">{{t("health.test")}}</button>
  <ul class="panel">
  % for button in buttons:
    <li class="{{button}}" data-button="{{button}}">{{!token(button)}}<span>{{t(f"colour.{button}")}}</span></li>
  % end
  </ul>
</section>
<section>
  <a class="button" href="/health/report">{{!picture("backup")}}{{t("health.report")}}</a>
  <p class="hint">{{t("health.report_hint")}}</p>
  <p class="hint">{{t("health.version", number=version)}}</p>
</section>
