<section>
  <h2>{{t("backup.keep")}}<small>{{t("backup.keep_hint")}}</small></h2>
  <a class="button main" href="/backup/download">{{!picture("backup")}}{{t("backup.download")}}</a>
</section>
<section>
  <h2>{{t("backup.restore")}}<small>{{t("backup.restore_hint")}}</small></h2>
  <form class="field" method="post" action="/backup/restore" enctype="multipart/form-data"
    data-most="{{upload.most}}" data-too-large="{{upload.too_large.told(t)}}">
    <label for="file">{{t("backup.file")}}</label>
    <input type="file" id="file" name="file" accept=".zip,application/zip" required>
    <button>{{t("backup.send")}}</button>
  </form>
</section>
