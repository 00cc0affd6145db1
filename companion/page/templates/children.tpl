% for child in children:
% colour = child.colour
% hear = t("children.hear", colour=t(f"colour.{colour}").lower())
<section class="child {{colour}}" id="{{colour}}" aria-label="{{t(f'colour.{colour}')}}">
  <form class="field" method="post" action="/settings/names.{{colour}}">
    <div class="row name">
      <span class="token">{{!token(colour)}}</span>
      <div class="field grow">
        <label class="hint" for="name-{{colour}}">{{t("children.name", colour=t(f"colour.{colour}").lower())}}</label>
        <input type="text" id="name-{{colour}}" name="value" value="{{child.name}}" maxlength="{{name_length}}"
          placeholder="{{t('children.empty')}}" autocomplete="off" autocapitalize="words" spellcheck="false" enterkeyhint="done">
      </div>
      % include("hear", what=colour, label=hear)
    </div>
    <button class="plain">{{t("save")}}</button>
  </form>
  % if child.ranks or child.wins:
  <ul class="deeds">
    % for rank in child.ranks:
    <li>{{!picture("mia")}}{{t("children.rank", **rank._asdict())}}</li>
    % end
    % for game, count in child.wins.items():
    <li>{{!picture("crown")}}{{t("children.wins", count=count, game=game)}}</li>
    % end
  </ul>
  % end
  <details>
    <summary>{{t("children.voice")}}</summary>
    <div class="stack">
      <form class="field" method="post" action="/children/{{colour}}/spelling">
        <label for="spelling-{{colour}}">{{t("children.spelling")}}<small>{{t("children.spelling_hint")}}</small></label>
        <div class="row">
          <div class="grow" id="spelled-{{colour}}" data-live>
            <input type="text" id="spelling-{{colour}}" name="value" value="{{child.spelling}}" maxlength="{{name_length}}"
              autocomplete="off" spellcheck="false" enterkeyhint="done">
          </div>
          % include("hear", what=colour, label=hear)
        </div>
        <button class="plain">{{t("save")}}</button>
      </form>
      <div class="field">
        <h3>{{t("children.record")}}<small>{{t("children.record_hint", seconds=seconds)}} {{t("recording.hint")}}</small></h3>
        % include("recorder", slot=colour, source=child.recording)
      </div>
    </div>
  </details>
  <details>
    <summary>{{t("children.move")}}</summary>
    <form class="stack" method="post" action="/children/{{colour}}/move" data-whole>
      <p class="hint">{{t("children.move_hint")}}</p>
      <div class="field" id="move-{{colour}}" data-live>
      % for other in children:
        % if other is not child:
        <button name="to" value="{{other.colour}}">{{!token(other.colour)}}{{t("children.swap_with", who=other.name) if other.name else t("children.move_to", colour=t(f"colour.{other.colour}").lower())}}</button>
        % end
      % end
      </div>
    </form>
  </details>
</section>
% end
