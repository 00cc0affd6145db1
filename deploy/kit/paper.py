"""Draws the PDFs: the drilling template and the table card. Sizes are in mm, from the middle."""

from pathlib import Path

from manifold3d import CrossSection
from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW, Button
from companion.table.pictures import DUSK, INK, NIGHT, Point, cross, person, tick

from . import sizes as s
from .outlines import rounded, shape, traced

PAPERS = {"a4": landscape(A4), "letter": landscape(LETTER)}
TEMPLATE_STEPS = (
    "Print at 100%, or Actual size. Check the ruler below against a real one.",
    f"Take a box that holds this outline and is at least {s.INSIDE}&nbsp;mm deep inside.",
    "Tape this sheet on top of the lid, and prick through each cross.",
    f"Cut or drill the six large holes, and the {s.GRILLE_HOLE} mm holes for the speaker.",
    f"Cut a {s.CABLE} mm notch for the cable, and make a few small holes in each side for air.",
    "Cut out the shapes, and glue each one where it stands here.",
)
MEANINGS = {RED: (person, cross), YELLOW: (person,), GREEN: (person, tick), BLUE: (person,)}
TABLE_CARDS = {
    "en": {
        "title": "Listen, then press!",
        "lead": "The box always says which button to press. Lost? Just wait, and it will help.",
        RED: "<b>Red</b><br/>Me, or no",
        YELLOW: "<b>Yellow</b><br/>Me",
        GREEN: "<b>Green</b><br/>Me, or yes",
        BLUE: "<b>Blue</b><br/>Me",
        WHITE: "<b>White</b><br/>Go on",
        MENU: "<b>Little button</b><br/>Pause",
        "grown-ups": "For grown-ups",
        "hold": "hold 3 s",
        "press": "press",
        "then": "then",
        "undo": "<b>Take back a mistake</b><br/>The box undoes the last decision."
        " A roll of the dice stays the same.",
        "page": "<b>Open the parents’ page</b><br/>Join the Wi-Fi that the box is on, or the one"
        " that it names. Type the address that it says into your phone’s browser. Press green"
        " when it asks.",
        "off": "<b>Switch off</b><br/>The game is kept for next time."
        " To switch on, unplug the box and plug it in again.",
    },
    "fr": {
        "title": "Écoute, puis appuie !",
        "lead": "La boîte dit toujours sur quel bouton appuyer."
        " Tu ne sais plus ? Attends, elle va t’aider.",
        RED: "<b>Rouge</b><br/>Moi, ou non",
        YELLOW: "<b>Jaune</b><br/>Moi",
        GREEN: "<b>Vert</b><br/>Moi, ou oui",
        BLUE: "<b>Bleu</b><br/>Moi",
        WHITE: "<b>Blanc</b><br/>Continuer",
        MENU: "<b>Petit bouton</b><br/>Pause",
        "grown-ups": "Pour les adultes",
        "hold": "tenir 3 s",
        "press": "appuyer",
        "then": "puis",
        "undo": "<b>Revenir en arrière</b><br/>La boîte annule la dernière décision."
        " Le lancer de dés reste le même.",
        "page": "<b>Ouvrir la page des parents</b><br/>Rejoignez le Wi-Fi de la boîte, ou celui"
        " qu’elle annonce. Tapez l’adresse dictée dans le navigateur du téléphone. Appuyez sur le"
        " vert à sa demande.",
        "off": "<b>Éteindre</b><br/>La partie est gardée pour la prochaine fois."
        " Pour rallumer, débranchez la boîte, puis rebranchez-la.",
    },
}


class Sheet:
    """One PDF page, with its origin at `middle`."""

    def __init__(self, file: Path, paper: Point, title: str, middle: Point = (0, 0)) -> None:
        self.pdf = Canvas(str(file), paper, invariant=True)
        self.pdf.setTitle(title)
        self.pdf.setAuthor("Table Companion")
        self.pdf.setViewerPreference("PrintScaling", "None")
        self.pdf.translate(paper[0] / 2 + middle[0] * mm, paper[1] / 2 + middle[1] * mm)
        self.pdf.scale(mm, mm)
        self.pdf.setLineWidth(0.25)

    def outline(self, section: CrossSection, fill: str | None = None) -> None:
        path = self.pdf.beginPath()
        for first, *others in section.to_polygons():
            path.moveTo(*first)
            for point in others:
                path.lineTo(*point)
            path.close()
        if fill:
            self.pdf.setFillColor(fill)
        self.pdf.drawPath(path, fill=bool(fill))

    def button(self, button: Button, at: Point, radius: float) -> None:
        self.pdf.setFillColor(INK[button])
        self.pdf.circle(*at, radius, fill=True)
        self.outline(shape(button, at, radius * 1.1), NIGHT)

    def text(
        self, markup: str, x: float, top: float, wide: float, size: float, centred: bool = True
    ) -> float:
        """Draw a paragraph whose middle is at `x`, and return the height of its bottom edge."""
        style = ParagraphStyle("", fontSize=size, leading=size * 1.3, textColor=NIGHT)
        style.alignment = 1 if centred else 0
        paragraph = Paragraph(markup, style)
        bottom: float = top - paragraph.wrap(wide, 0)[1]
        paragraph.drawOn(self.pdf, x - wide / 2, bottom)
        return bottom


def _ruler(
    sheet: Sheet, left: float, y: float, step: float, marks: int, group: int, name: str
) -> None:
    sheet.pdf.line(left, y, left + step * marks, y)
    for n in range(marks + 1):
        long = 4 if n % group == 0 else 2.8 if n % (group // 2) == 0 else 1.6
        sheet.pdf.line(left + n * step, y, left + n * step, y + long)
    sheet.text(name, left + step * marks / 2, y - 1, 80, 3.4)


def template(file: Path, paper: Point) -> None:
    sheet = Sheet(file, paper, "Table Companion: template for the lid", middle=(-25, 8))
    pdf = sheet.pdf
    for button, (x, y) in s.PLACE.items():
        pdf.circle(x, y, s.BUTTON[button] / 2)
        pdf.lines([(x - 3, y, x + 3, y), (x, y - 3, x, y + 3)])
        sheet.text(str(button), x, y + 9, 30, 3.4)
        sheet.text(f"{s.BUTTON[button]} mm", x, y - 4, 30, 3.4)
        sheet.button(button, s.SHAPE_PLACE[button], 8)
    for x, y in s.grille(rings=2):
        pdf.circle(x, y, s.GRILLE_HOLE / 2)
        pdf.lines([(x - 1, y, x + 1, y), (x, y - 1, x, y + 1)])
    sheet.text("The speaker goes under here, facing up", 0, s.SPEAKER_Y + 28, 90, 3.4)
    sheet.text("Back: the cable leaves on this side", 0, s.DEPTH / 2 - 2, 90, 3.4)
    sheet.text("Front", 0, 7 - s.DEPTH / 2, 90, 3.4)
    _ruler(sheet, -s.WIDTH / 2, -94, 1, 100, 10, "This ruler must be 100 mm long")
    _ruler(sheet, s.WIDTH / 2 - 76.2, -94, 25.4 / 8, 24, 8, "This one must be 3 inches long")
    top = sheet.text("<b>Table Companion</b>", 132, 82, 46, 5, centred=False)
    top = sheet.text("The lid, at its true size", 132, top, 46, 3.8, centred=False)
    for number, step in enumerate(TEMPLATE_STEPS, start=1):
        top = sheet.text(f"<b>{number}.</b> {step}", 132, top - 5, 46, 3.6, centred=False)
    pdf.setDash(1.5, 1.5)
    sheet.outline(rounded(s.WIDTH, s.DEPTH, s.CORNER))
    sheet.outline(rounded(*s.SPEAKER[:2], 2).translate((0, s.SPEAKER_Y)))
    pdf.save()


def table_card(file: Path, language: str) -> None:
    """Draw the sheet that explains the buttons. It is A4, and fits Letter's margins too."""
    words = TABLE_CARDS[language]
    sheet = Sheet(file, PAPERS["a4"], words["title"])
    sheet.text(f"<b>{words['title']}</b>", 0, 94, 250, 13)
    sheet.text(words["lead"], 0, 75, 250, 5.2)
    sheet.pdf.setLineWidth(0.6)
    for n, button in enumerate(Button):
        x = (n - 2.5) * 42
        sheet.button(button, (x, 44), 18 * (s.BUTTON[button] / 30) ** 2)
        sheet.text(words[button], x, 23, 42, 5.6)
        meanings = MEANINGS.get(button, ())
        for place, picture in enumerate(meanings):
            at = (x + 14 * place - 7 * (len(meanings) - 1), -1)
            sheet.outline(traced(picture, at, 12), INK[button])
    sheet.pdf.setStrokeColor(DUSK)
    sheet.outline(rounded(254, 76, 6).translate((0, -53)))
    sheet.pdf.setStrokeColor(NIGHT)
    sheet.text(f"<b>{words['grown-ups']}</b>", 0, -18, 200, 5.5)
    jobs = (("undo", "press", RED), ("page", "hold", BLUE), ("off", "hold", GREEN))
    for n, (job, first, then) in enumerate(jobs, start=-1):
        for x, button, how in ((n * 84 - 15, MENU, first), (n * 84 + 15, then, "press")):
            sheet.button(button, (x, -39), 6 if button is MENU else 8.5)
            sheet.text(words[how], x, -48.5, 30, 3.8)
        sheet.text(words["then"], n * 84 - 1.2, -36.5, 12, 3.8)
        sheet.text(words[job], n * 84, -58, 74, 4.1)
    sheet.pdf.save()
