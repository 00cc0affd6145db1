<section>
  <h2>{{t("backup.keep")}}<small>{{t("backup.keep_hint")}}</small></h2>
  % if no_backup:
  <p class="finding fault">{{t(f"refused.download.{no_backup}")}}</p>
  % else:
  % include("left_out", heading=t("backup.left_out"))
  <a class="button main" href="/backup/download" data-dated>{{!picture("backup")}}{{t("backup.download")}}</a>
  % end
</section>
<section>
  <h2>{{t("backup.restore")}}<small>{{t("backup.restore_hint")}}</small></h2>
  <form class="field" method="post" action="/backup/restore" enctype="multipart/form-data"
    data-most="{{upload.most}}" data-too-large="{{upload.too_large.message(t)}}">
    <label for="file">{{t("backup.file")}}</label>
    <input type="file" id="file" name="file" accept=".zip,application/zip" required>
    <button>{{t("backup.send")}}</button>
  </form>
</section>
% if undo:
<section>
  <h2>{{t("backup.undo")}}<small>{{t("backup.undo_hint")}}</small></h2>
  <a class="button danger" href="/backup/restore/{{undo.parent.name}}">{{t("backup.undo_button")}}</a>
</section>
% end
