// Reads a tap on a track: a clock, a row of boxes, a bar or a gauge.

// The mark that was tapped, counted from 1. On a bar or a gauge it may be a fraction.
function markAt(button, { clientX, clientY }) {
  const fromCentre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [clientX - x - width / 2, clientY - y - height / 2, width];
  };
  const [most, svg] = [Number(button.dataset.most), button.querySelector("svg")];
  if (svg) {
    const [right, down, width] = fromCentre(svg);
    if (!svg.matches(".clock")) return (right / width + 0.5) * most;
    return Math.floor(((Math.atan2(right, -down) / (2 * Math.PI) + 1) % 1) * most) + 1;
  }
  const distances = [...button.querySelectorAll("i")].map((box) => Math.hypot(...fromCentre(box).slice(0, 2)));
  return distances.indexOf(Math.min(...distances)) + 1;
}

// Tapping the last filled mark clears it. A key, or a tap on a plain number, gives no value.
export function valueTapped(button, event) {
  const mark = event.detail && markAt(button, event);
  return mark ? mark - Number(mark === Number(button.dataset.value)) : null;
}

// Some tracks change only by the game's moves. A tap on one presses its button for up or for down.
export function nudge(button, _, event) {
  const way = Number(markAt(button, event) > Number(button.dataset.value));
  button.closest(".track").querySelector(`[data-way="${way}"]`)?.click();
}
