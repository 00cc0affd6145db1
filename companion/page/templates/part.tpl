% rebase("document", title=t(f"{part.name}.title"))
<header><div>
  <div>
    <p class="brand">{{t("brand")}}</p>
    <h1>{{t(f"{part.name}.title")}}</h1>
    <p>{{t(f"{part.name}.lead")}}</p>
  </div>
  {{!picture(part.portrait)}}
</div></header>
<main>
% include(part.name)
</main>
<div id="news" role="status" data-lost="{{t('refused.lost')}}" data-saving="{{t('busy.saving')}}"
  data-sending="{{t('busy.sending')}}" data-checking="{{t('busy.checking')}}">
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
