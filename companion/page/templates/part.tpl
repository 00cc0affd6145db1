% rebase("document", title=t(f"{part.name}.title"))
<p id="stale" role="alert" hidden>{{t("stale")}}</p>
<header><div>
  <div>
    <p class="brand">{{t("brand")}}</p>
    <h1>{{t(f"{part.name}.title")}}</h1>
    <p>{{t(f"{part.name}.lead")}}</p>
  </div>
  {{!picture(part.portrait)}}
</div></header>
<main data-lost="{{t('refused.lost')}}" data-long="{{t('refused.long')}}" data-unsaved="{{t('busy.unsaved')}}"
  data-saving="{{t('busy.saving')}}" data-sending="{{t('busy.sending')}}" data-checking="{{t('busy.checking')}}">
% include(part.name)
</main>
<div id="news" role="status">
% if saved:
  <p class="saved">{{saved}}</p>
% end
</div>
<nav aria-label="{{t('parts')}}">
% for each in parts:
  <a href="/{{each.name}}"{{!' aria-current="page"' if each is part else ""}}>{{!picture(each.name)}}{{t(f"{each.name}.title")}}</a>
% end
</nav>
<audio id="player"></audio>
<script>{{!script}}</script>
