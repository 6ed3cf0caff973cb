"""What iOS 15.0 or Chromium 87 lacks, by MDN's data. `python -m tests.web.old_browsers` lists each use.

`<dialog>` and a submit event's `submitter` are supplied by `web/static/browser.js`. What an old browser skips
harmlessly, such as `accent-color` or `text-wrap`, is allowed.
"""

import re
from pathlib import Path

WEB = Path(__file__).parents[2] / "web"

_SCRIPT = re.compile(
    r"""
    \.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|with|requestSubmit|showPicker|checkVisibility
      |showPopover|startViewTransition|randomUUID|union|intersection|difference|isWellFormed)\(
    | \b(structuredClone|reportError|requestIdleCallback|BroadcastChannel|OffscreenCanvas|scrollend)\b(?!\?\.)
    | \b(Object\.(hasOwn|groupBy)|Map\.groupBy|Array\.fromAsync|Promise\.(withResolvers|try)
      |URL\.(canParse|parse)|AbortSignal\.(timeout|any|abort))\(
    | \.inert\b | \bstatic\s*\{ | \(\?<[=!] | ^(const\b.*=\s*)?await\b | :(has|is|where)\(
    """,
    re.MULTILINE | re.VERBOSE,
)
_STYLE = re.compile(
    r"""
    :(has|is|where|modal|user-invalid)\b | :not\([^()]*, | :nth-child\([^)]*\bof\b
    | (?<![\w.-])(color-mix|light-dark|oklch|oklab|lch|lab|hwb|round|mod|sin|cos|pow|sqrt)\( | \bfrom\s+var\(
    | @(container|layer|scope|starting-style|property) | \d(cq(w|h|i|b|min|max)|lh|rlh)\b | \bsubgrid\b
    | (?<=[{;"\s])(translate|rotate|scale|aspect-ratio|container(-type)?|overflow(-[xy])?(?=:\s*clip))\s*:
    | @media[^{]*[<>] | &[\s.:]
    """,
    re.VERBOSE,
)
_FOCUS_VISIBLE = re.compile(r",[^{},]*:focus-visible|:focus-visible[^{},]*,")
"""It takes the other selectors of its rule down with it."""
_NEW_UNIT = re.compile(r"(?<![\w-])([\w-]+):[^;{}]*\d[dsl]v(h|w|min|max)\b")
_PREFIXED = re.compile(r"(?<![\w-])(mask(-image)?|appearance|backdrop-filter|user-select|background-clip):")
_MARKUP = re.compile(r'<script[^>]*type="importmap"|<\w[^<>]*\s(inert|popover)[\s>=]')


def lacking_in_script(text):
    return [
        found[0] for found in _SCRIPT.finditer(re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", text, flags=re.DOTALL))
    ]


def lacking_in_style(text):
    text = re.sub(r"/\*.*?\*/|url\([^)]*\)", "", text, flags=re.DOTALL)
    lacking = [found[0] for pattern in (_STYLE, _FOCUS_VISIBLE) for found in pattern.finditer(text)]
    for rule in re.findall(r"\{[^{}]*\}", text):
        lacking += [
            found[0] for found in _NEW_UNIT.finditer(rule) if f"{found[1]}:" not in rule[: found.start()]
        ]
        lacking += [found[0] for found in _PREFIXED.finditer(rule) if f"-webkit-{found[0]}" not in rule]
    return lacking


def lacking_in_page(text):
    styles = re.findall(r'<style>.*?</style>|\sstyle="[^"]*"', text, re.DOTALL)
    plain = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", "", "\n".join(styles))
    return [found[0] for found in _MARKUP.finditer(text)] + lacking_in_style(plain)


def uses():
    checks = {".js": lacking_in_script, ".css": lacking_in_style, ".html": lacking_in_page}
    for path in sorted(WEB.rglob("*")):
        if path.suffix in checks and (lacking := checks[path.suffix](path.read_text(encoding="utf-8"))):
            yield f"{path.relative_to(WEB.parent)}: {'  '.join(sorted(set(lacking)))}"


if __name__ == "__main__":
    print(*uses(), sep="\n")
