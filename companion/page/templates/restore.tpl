% rebase("document", title=t(f"{action}.title"))
<main class="alone question" data-question>
  <h1>{{t(f"{action}.title")}}</h1>
  % for when, heading, held in (("then", f"{action}.holds", then), ("now", "restore.replaces", now)):
  <section id="{{when}}">
    <h2>{{t(heading)}}</h2>
    <ul class="losses">
      <li>{{t("restore.children", count=len(held.children), names=", ".join(held.children)) if held.children else t("restore.no_children")}}</li>
    % for game, count in held.chapters.items():
      <li>{{t("restore.chapters" if count > 0 else "restore.no_chapters", game=games.get(game, game), count=count)}}</li>
    % end
    </ul>
    % if when == "then":
    <p{{!' class="finding fault"' if code in ("other", "removed") else ""}}>{{t(f"restore.code.{code}")}}</p>
    % elif no_backup:
    <p class="finding fault">{{t("restore.for_good")}}</p>
    % else:
    % include("left_out", heading=t("restore.left_out"))
    <p class="hint">{{t(f"{action}.keeps")}} {{t("restore.drops") if undo and action == "restore" else ""}}</p>
    % end
  </section>
  % end
  <a class="button main" href="/backup">{{t("restore.no")}}</a>
  <form method="post" action="/backup/restore/{{key}}"><button class="danger">{{t(f"{action}.yes")}}</button></form>
</main>
