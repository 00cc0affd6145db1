% for book in books:
<section id="{{book.game.id}}">
  <div class="row">
    % if "" in book.game.pictures:
    <span class="portrait">{{!svg(book.game.pictures[""])}}</span>
    % end
    <h2 class="grow">{{book.title}}<small>{{t("casebook.chapters", count=len(book.chapters), of=length)}}</small></h2>
  </div>
  <div class="steps" aria-hidden="true">
  % for number in range(length):
    <i{{!' class="done"' if number < len(book.chapters) else ""}}></i>
  % end
  </div>
  % if book.cast:
  <ul class="cast">
    % for voice, name in book.cast.items():
    <li>{{!picture(voice)}}{{name}}</li>
    % end
  </ul>
  % end
  % if book.chapters:
  <ol class="chapters">
    % for number, title in enumerate(book.chapters, start=1):
    <li class="row">
      <b>{{number}}</b><span class="grow">{{title}}</span>
      % include("hear", what=f"{book.game.id}/{number}", label=t("casebook.hear", number=number, title=title))
    </li>
    % end
  </ol>
  % end
  % if book.finished > length:
  <p class="hint">{{t("casebook.extra", count=book.finished - length)}}</p>
  % elif book.finished < length:
  <p class="hint">{{t("casebook.next", number=book.finished + 1) if story else t("casebook.story_off")}}</p>
  % end
</section>
% end
