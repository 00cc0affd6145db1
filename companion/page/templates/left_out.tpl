% if left_out:
<div class="finding field">
  <h3>{{heading}}</h3>
  <ul class="losses">
  % for file in dict.fromkeys(each.file for each in left_out):
    <li>{{t("backup.bad_file", name=file) if file else t("backup.bad_save")}}</li>
  % end
  </ul>
</div>
% end
