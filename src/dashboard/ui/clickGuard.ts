// Rows come and go, and dialogs open and close, between the user's aim and their click. A control that has just taken
// the place of another therefore takes no click for a moment, and fades in to show that. The keyboard needs no such
// guard, since its focus stays with the control.

/** Longer than a double click, and than it takes to notice a change. */
const SETTLE_MS = 700;
const CONTROLS = 'a, button, input[type=checkbox]';

interface Place {
  control: HTMLElement;
  /** A control with another `data-does` counts as another control, as when Pause has become Resume. */
  does: string | undefined;
  box: DOMRect;
}

let places: Place[] = [];
/** Where controls have been until lately. */
let vacated: (Place & { until: number })[] = [];
let clickedAt = Number.NEGATIVE_INFINITY;

export function guardClicks(): void {
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ['open', 'data-does'] };
  new MutationObserver(guard).observe(document.body, changes);
  addEventListener('click', () => (clickedAt = performance.now()), { capture: true });
  addEventListener('resize', startOver);
  // The user's own scrolling is no surprise. One that follows a click is the page's, as after Next.
  addEventListener('scroll', () => (performance.now() < clickedAt + SETTLE_MS ? guard() : startOver()), true);
}

function startOver(): void {
  places = measure();
  vacated = [];
}

function guard(): void {
  const now = performance.now();
  const before = places;
  places = measure();
  vacated = [
    ...vacated.filter(({ until }) => now < until),
    ...missingFrom(places, before).map((place) => ({ ...place, until: now + SETTLE_MS })),
  ];
  const taken = [...before, ...vacated];
  for (const place of missingFrom(before, places)) {
    if (taken.some((other) => !isSameControl(place, other) && overlap(place.box, other.box)))
      place.control.animate([{ opacity: 0.3, pointerEvents: 'none' }, { pointerEvents: 'none' }], SETTLE_MS);
  }
}

/** Nothing behind an open dialog can be clicked. */
function measure(): Place[] {
  const controls = (document.querySelector('dialog[open]') ?? document).querySelectorAll<HTMLElement>(CONTROLS);
  return [...controls].map((control) => ({
    control,
    does: control.dataset.does,
    box: control.getBoundingClientRect(),
  }));
}

function missingFrom(known: Place[], candidates: Place[]): Place[] {
  const isAt = (a: Place, b: Place): boolean => isSameControl(a, b) && a.box.x === b.box.x && a.box.y === b.box.y;
  return candidates.filter((place) => !known.some((other) => isAt(place, other)));
}

function isSameControl(a: Place, b: Place): boolean {
  return a.control === b.control && a.does === b.does;
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
