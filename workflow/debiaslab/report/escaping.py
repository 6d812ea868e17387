"""Keep labels, paths and reasons as text in Markdown, LaTeX and CSV."""

import re
import unicodedata

# An underscore between letters or digits is no emphasis, so `w_a` stays as it is.
_MARKDOWN_ACTIVE = re.compile(r"[\\`*\[\]|$~]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?=\D|$)|(?<=^\d)[.)](?= )")
_MARKDOWN_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})

# Each character, and the command that gives it in LaTeX's mathematics.
_SYMBOLS = r"""
    αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho ςvarsigma σsigma
    τtau υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega
    $$ {{ }} \backslash µmu ϵepsilon ϕphi ϑvartheta ϱvarrho ϖvarpi ΥUpsilon ℓell ℏhbar ℵaleph ℜRe ℑIm ∆Delta
    ·cdot ⋅cdot ×times ÷div ±pm ∓mp ∗ast ∘circ ∙bullet ⋆star ⊕oplus ⊖ominus ⊗otimes ⊙odot √surd ✓surd ∞infty ′prime
    ≤leq ≥geq ≪ll ≫gg ≈approx ≃simeq ≅cong ∼sim ≠neq ≡equiv ∝propto ≺prec ≻succ ⊥perp ⟂perp ⊤top ∥parallel ∣mid ∠angle
    ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ∪cup ∩cap ∖setminus ∅emptyset ∀forall ∃exists ∧wedge ∨vee ⊢vdash
    ⊨models ∂partial ∇nabla ∑sum ∏prod ∫int ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ⋯cdots †dagger ‡ddagger △triangle ⋄diamond
    →rightarrow ←leftarrow ↔leftrightarrow ↑uparrow ↓downarrow ↕updownarrow ↗nearrow ↘searrow ↙swarrow ↖nwarrow ↦mapsto
    ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ⇑Uparrow ⇓Downarrow ✗times ♠spadesuit ♣clubsuit ♡heartsuit ♢diamondsuit
    ♭flat ♮natural ♯sharp
"""
# LaTeX reads these as UTF-8 and finds their font itself. The second lot it has only in the encoding T1.
_IN_ANY_ENCODING = "¡¢£¤¥¦§¨©ª¬®¯´¶¸º¼½¾¿ƒ฿‖•‰‱※‽⁄₡₤₦₩₫€₱℃№℗℞℠™℧℮◦◯♪⟨⟩ßæÆœŒıøØłŁ"
_IN_T1 = "«»‹›‚„ÐðÞþĐđŊŋĄąĘęĮįŲų"
# Only what LaTeX itself has, so a table needs no package for its text.
_LATEX = {
    **{symbol[0]: rf"\ensuremath{{\{symbol[1:]}}}" for symbol in _SYMBOLS.split()},
    **{character: "\\" + character for character in "&%#_"},
    **{character: f"{{{character}}}" for character in "[]*`"},  # or they would join the command or letter before
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "~": r"\~{}", "^": r"\^{}", '"': "''"},
    **{"−": "$-$", "–": "--", "—": "---", "…": r"\dots{}", "‘": "`", "’": "'", "“": "``", "”": "''", "ο": "o"},
    **{"°": r"\ensuremath{^\circ}", "‐": "-", "‒": "--", "―": "---", "\u00ad": r"\-"},
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)),
    **{character: character for character in _IN_ANY_ENCODING},
    **{character: rf"{{\fontencoding{{T1}}\selectfont {character}}}" for character in _IN_T1},
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327", "`'^~=u.\"rHvdc", strict=True)
)


def markdown(text: object) -> str:
    r"""Escape for a line or a table cell of GitHub's Markdown.

    >>> markdown("a|b <c> w_a *")
    'a\\|b &lt;c&gt; w_a \\*'
    """
    return _MARKDOWN_ACTIVE.sub(r"\\\g<0>", _one_line(text)).translate(_MARKDOWN_ENTITIES)


def markdown_code(text: str) -> str:
    """A code span, whose fence is longer than any run of backticks inside."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def latex(text: object) -> str:
    r"""Escape for pdflatex. A character that its standard fonts lack is written as its code point.

    >>> print(latex("5% of R&D, café, 性"))
    5\% of R\&D, caf\'{e}, {[U+6027]}
    """
    quoted = re.sub(r'(?<![^\s(])"', "“", unicodedata.normalize("NFC", _one_line(text)))
    return "".join(map(_latex_character, quoted.replace("--", "-\0-"))).replace("\0", "{}")


def spreadsheet(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the text as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def _latex_character(character: str) -> str:
    if character in _LATEX:
        return _LATEX[character]
    if character.isascii():
        return character
    form, *_ = unicodedata.decomposition(character).partition(" ")
    if form.startswith("<"):  # another form of plainer characters, such as ², ₁, ﬁ or ⅓
        plainer = "".join(map(_latex_character, unicodedata.normalize("NFKC", character)))
        return {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}.get(form, "") + f"{{{plainer}}}"
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if not (letter.isascii() or letter in _LATEX) or not all(mark in _ACCENTS for mark in marks):
        return f"{{[U+{ord(character):04X}]}}"
    written = _latex_character(letter)
    for mark in marks:
        written = rf"\{_ACCENTS[mark]}{{{written}}}"
    return written


def _one_line(text: object) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", str(text))
