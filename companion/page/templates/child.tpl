% child, seat = profile.child, profile.colour
% colour = seat and t(f"colour.{seat}").lower()
% heading = child.name or profile.title[:1].upper() + profile.title[1:]
% is_somebody = profile.is_listed or profile.has_progress
% hear = t("children.hear", name=child.name or colour)
<section class="child {{seat or 'unseated'}}" id="{{seat or f'of-{child.id}'}}" aria-label="{{t(f'colour.{seat}') if seat else heading}}">
  <div class="row name">
    % if seat:
    <span class="token">{{!token(seat)}}</span>
    % end
    % if child.name:
    <h2 class="grow">{{child.name}}<small>{{t("children.plays", colour=colour) if seat else ""}}</small></h2>
    % else:
      % include("name", child=child, label=t("children.name", colour=colour) if seat else heading, hint="")
    % end
    % if seat or child.name:
      % include("hear", what=child.id, label=hear)
    % end
  </div>
  % if profile.is_unspoken:
  <p class="finding">{{t("children.unspoken")}}</p>
  % end
  % if profile.ranks or profile.wins:
  <ul class="deeds">
    % for picture_name, deeds in (("mia", profile.ranks), ("crown", profile.wins)):
      % for deed in deeds:
    <li>{{!picture(picture_name)}}{{deed}}</li>
      % end
    % end
  </ul>
  % end
  % if is_somebody and not child.name:
  <p class="hint">{{t("children.naming_keeps")}}</p>
  % end
  % if is_somebody:
  <details id="about-{{child.id}}">
    <summary>{{t("children.about" if child.name else "children.progress")}}</summary>
    <div class="stack">
    % if child.name:
      % include("name", child=child, label=t("children.correct"), hint=t("children.correct_hint"))
      <form class="field" method="post" action="/children/{{child.id}}/spelling">
        <label for="spelling-{{child.id}}">{{t("children.spelling")}}<small>{{t("children.spelling_hint")}}</small></label>
        <div class="row">
          <input class="grow" type="text" id="spelling-{{child.id}}" name="value" value="{{child.spelling}}"
            autocomplete="off" spellcheck="false" enterkeyhint="done">
          % include("hear", what=child.id, label=hear)
        </div>
        <button class="plain">{{t("save")}}</button>
      </form>
      <div class="field">
        <h3>{{t("children.record")}}<small>{{t("children.record_hint", seconds=seconds)}} {{t("recording.hint")}}</small></h3>
        % include("recorder", subject=child.id, source=source_of(child.id))
      </div>
    % end
      <div class="pair undoing">
      % if profile.has_progress:
        <a class="button danger" href="/children/{{child.id}}/afresh">{{t("children.afresh")}}</a>
      % end
      % if profile.is_listed:
        <a class="button danger" href="/children/{{child.id}}/remove">{{t("children.remove")}}</a>
      % end
      </div>
    </div>
  </details>
  % end
  % if seat and (listed or profile.has_progress):
  <details id="seat-{{seat}}-{{child.id}}">
    <summary>{{t("children.seat", colour=colour)}}</summary>
    <div class="stack">
      <p class="hint">{{t("children.seat_hint")}}</p>
      <div class="field">
      % for other in listed:
        % if other.child != child:
        <form method="post" action="/seats/{{seat}}/{{other.child.id}}">
          <button>{{!token(other.colour) if other.colour else ""}}{{t("children.swap_with" if other.colour and profile.is_listed else "children.seat_here", name=other.title, colour=colour)}}</button>
        </form>
        % end
      % end
      % if profile.is_listed:
        <form method="post" action="/seats/{{seat}}/nobody"><button>{{t("children.nobody", colour=colour)}}</button></form>
      % end
      </div>
      % if is_somebody:
        % include("new_child", action=f"/seats/{seat}/new", id=f"new-{seat}", label=t("children.somebody_new"), hint="")
      % end
    </div>
  </details>
  % end
</section>
