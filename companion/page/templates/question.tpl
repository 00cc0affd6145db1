% # Asked before anything is destroyed. Yes posts to this address, and no leads back to `part`.
% rebase("document", title=title)
<main class="alone question">
  <h1>{{title}}</h1>
  <section>
    <h2>{{t("ask.will_go")}}</h2>
    <ul class="losses">
    % for loss in losses:
      <li>{{loss}}</li>
    % end
    </ul>
    % if note:
    <p class="hint">{{note}}</p>
    % end
  </section>
  <a class="button main" href="/{{part}}">{{t("ask.keep")}}</a>
  <form method="post"><button class="danger">{{yes}}</button></form>
</main>
