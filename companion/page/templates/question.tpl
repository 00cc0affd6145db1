% rebase("document", title=question.title)
<main class="alone question">
  <h1>{{question.title}}</h1>
  <section>
    <h2>{{t("ask.will_go")}}</h2>
    <ul class="losses">
    % for loss in question.losses:
      <li>{{loss}}</li>
    % end
    </ul>
    % if question.note:
    <p class="hint">{{question.note}}</p>
    % end
  </section>
  <a class="button main" href="/{{question.part}}">{{t("ask.keep")}}</a>
  <form method="post"><button class="danger">{{question.yes}}</button></form>
</main>
