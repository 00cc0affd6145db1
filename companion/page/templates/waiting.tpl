% rebase("document", title=t("waiting.title"), refresh=True)
<main class="alone">
  <div class="green">{{!token(green)}}</div>
  <h1>{{t("waiting.title")}}</h1>
  <p>{{t("waiting.lead")}}</p>
  <p id="cause" hidden>{{t("waiting.again")}}</p>
</main>
