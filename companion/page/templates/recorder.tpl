<p class="hint">{{t(f"recording.{source}")}}</p>
% if source == "page":
<details id="replace-{{subject}}">
  <summary>{{t("recording.replace")}}</summary>
  <div class="stack">
  <p>{{t("recording.replace_sure")}}</p>
% end
<div class="pair">
% # A phone greys out what `accept` does not list, and only the content shows what will decode.
% for way, camera in (("choose", ""), ("film", ' accept="video/*" capture="user"')):
  <form class="field" method="post" action="/recordings/{{subject}}" enctype="multipart/form-data"
    data-most="{{upload.most}}" data-too-large="{{upload.too_large.message(t)}}">
    % if source == "page":
    <input type="hidden" name="replace" value="yes">
    % end
    <label class="button file">{{t(f"recording.{way}")}}
      <input type="file" name="file"{{!camera}} required>
    </label>
    <button class="plain">{{t("recording.send")}}</button>
  </form>
% end
</div>
% if source == "page":
  </div>
</details>
<a class="button danger" href="/recordings/{{subject}}/remove">{{t("recording.remove")}}</a>
% end
