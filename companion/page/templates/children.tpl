% for profile in seated:
  % include("child", profile=profile)
% end
% if others:
<h2 id="others">{{t("children.others")}}<small>{{t("children.others_hint")}}</small></h2>
% end
% for profile in others:
  % include("child", profile=profile)
% end
<section id="add">
  <details>
    <summary>{{t("children.add")}}</summary>
    % include("new_child", action="/children", id="new", label=t("children.add_name"), hint=t("children.add_hint"))
  </details>
</section>
