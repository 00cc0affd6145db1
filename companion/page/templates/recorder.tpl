<div class="pair">
% for way, accept in (("choose", "audio/*,video/*,.m4a,.mp3,.wav,.ogg,.opus,.aac,.amr"), ("film", "video/*")):
  <form class="field" method="post" action="/recordings/{{slot}}" enctype="multipart/form-data"
    data-most="{{upload.most}}" data-too-large="{{upload.too_large.told(t)}}">
    <label class="button file">{{t(f"recording.{way}")}}
      <input type="file" name="file" accept="{{accept}}"{{!' capture="user"' if way == "film" else ""}} required>
    </label>
    <button class="plain">{{t("recording.send")}}</button>
  </form>
% end
</div>
<div class="field" id="recording-{{slot}}" data-live>
  <p class="hint">{{t(f"recording.{source}")}}</p>
% if source == "page":
  <form method="post" action="/recordings/{{slot}}/remove"><button class="danger">{{t("recording.remove")}}</button></form>
% end
</div>
