"""Checking a page with axe, the accessibility rule engine."""

from axe_playwright_python.base import AXE_SCRIPT

# Only the violations leave the page, because axe's whole report is slow to transfer.
_VIOLATIONS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""


def violations(page, only=None):
    """List the elements that break any of axe's rules, or `only` the rule of that name."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_VIOLATIONS, {"runOnly": [only]} if only else {})
