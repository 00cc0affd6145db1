% rebase("document", title=t("refused.title"))
<main class="alone">
  <div class="portrait">{{!picture("thief")}}</div>
  <h1>{{t("refused.title")}}</h1>
  <p id="cause">{{cause}}</p>
  <a class="button main" href="/">{{t("refused.home")}}</a>
</main>
