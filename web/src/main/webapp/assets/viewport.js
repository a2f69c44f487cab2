// Pans and zooms any SVG in part/viewport.jte, and knows nothing of what is drawn.
//
// To zoom is to resize the SVG, and to pan is to scroll its pane. So the browser itself moves the picture
// for one finger, the wheel and the arrow keys, and goes on with the page at the picture's edge.

const STEP = 1.3;
const LARGEST = 4;
/** A picture opens no smaller than this, so that its text can be read, unless it has `data-readable`. */
const READABLE = 0.8;
/** A press that moves by fewer pixels is a click. */
const SLACK = 5;
/** For so many milliseconds after a gesture, the picture may still be gliding. */
const GLIDE = 400;

/** Each viewport's view by its ID, which outlives the elements that a swap replaces. */
const views = new Map();
let drag;
let pinch;
let touching = false;
let lastMoved = -Infinity;

const paneAt = (target) => target.closest?.(".viewport .pane");
const viewOf = (pane) => views.get(pane.parentElement.id);
const pictureIn = (pane) => pane.querySelector("svg");
const sizeOf = (pane) => pictureIn(pane).viewBox.baseVal;

function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** The scale at which the whole picture shows. */
function fitting(pane) {
  const { width, height } = sizeOf(pane);
  return Math.min(1, (pane.offsetWidth - 4) / width, (pane.offsetHeight - 4) / height);
}

function resize(pane, scale) {
  const { width, height } = sizeOf(pane);
  Object.assign(pictureIn(pane).style, { width: `${width * scale}px`, height: `${height * scale}px` });
  viewOf(pane).scale = scale;
}

/** Zooms, and moves what was at one point of the screen to another. */
function zoom(pane, scale, from = middleOf(pane), to = from) {
  const before = pictureIn(pane).getBoundingClientRect();
  resize(pane, Math.min(LARGEST, Math.max(fitting(pane), scale)));
  const after = pictureIn(pane).getBoundingClientRect();
  pane.scrollBy(
    after.left + ((from.x - before.left) / before.width) * after.width - to.x,
    after.top + ((from.y - before.top) / before.height) * after.height - to.y,
  );
  viewOf(pane).zoomed = true;
}

const COMMANDS = {
  in: (pane) => zoom(pane, viewOf(pane).scale * STEP),
  out: (pane) => zoom(pane, viewOf(pane).scale / STEP),
  fit: (pane) => zoom(pane, 0),
};
const KEYS = { "+": COMMANDS.in, "=": COMMANDS.in, "-": COMMANDS.out, 0: COMMANDS.fit };

/** Sizes a pane for its picture, and shows the reader's view of it or else its beginning. */
function show(pane) {
  const view = viewOf(pane);
  const { width, height } = sizeOf(pane);
  const readable = Number(pictureIn(pane).dataset.readable ?? READABLE);
  const opening = Math.max(readable, Math.min(1, (pane.offsetWidth - 20) / width));
  pane.style.height = `${Math.max(240, height * opening + 20)}px`;
  const whole = fitting(pane);
  resize(pane, view.zoomed ? Math.max(whole, view.scale) : whole >= readable ? whole : opening);
  const beginning = pane.querySelector(".opens-here");
  if (view.centre) {
    pane.scrollTo(view.centre * pane.scrollWidth - pane.clientWidth / 2, view.top * pane.scrollHeight);
  } else if (beginning) {
    pane.scrollBy(middleOf(beginning).x - middleOf(pane).x, middleOf(beginning).y - middleOf(pane).y);
  }
  view.shown = [pane.scrollLeft, pane.scrollTop].join();
}

/** Notes where the reader has moved to, in fractions, which also suit a picture of another size. */
function remember(pane) {
  const view = viewOf(pane);
  const place = [pane.scrollLeft, pane.scrollTop].join();
  if (place !== view.shown) {
    view.shown = place;
    view.centre = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
    view.top = pane.scrollTop / pane.scrollHeight;
    lastMoved = performance.now();
  }
}

// A swapped-in part's stylesheet may come later than the part, and changes the pane's width.
const widths = new ResizeObserver((entries) => {
  for (const view of views.values()) {
    if (entries.some(({ target }) => target === view.pane) && view.pane.isConnected) {
      requestAnimationFrame(() => view.pane.isConnected && show(view.pane));
    }
  }
});

const controlsOf = (pane) => [pane, ...pane.parentElement.querySelectorAll("[data-zoom]")];

function attach() {
  for (const pane of document.querySelectorAll(".viewport .pane")) {
    const view = viewOf(pane) ?? {};
    if (view.pane !== pane) {
      if (view.pane) {
        widths.unobserve(view.pane);
      }
      views.set(pane.parentElement.id, Object.assign(view, { pane }));
      show(pane);
      controlsOf(pane)[view.focused]?.focus({ preventScroll: true });
      widths.observe(pane, { box: "border-box" });
      listenTo(pane);
    }
  }
}

function fingers({ touches: [one, other] }) {
  return {
    x: (one.clientX + other.clientX) / 2,
    y: (one.clientY + other.clientY) / 2,
    apart: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY),
  };
}

function listenTo(pane) {
  const active = { passive: false };
  pane.addEventListener("scroll", () => pane.isConnected && remember(pane));
  pane.addEventListener("dragstart", (event) => event.preventDefault());
  // A pinch on a touchpad comes as the wheel with Ctrl.
  pane.addEventListener("wheel", (event) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      const turn = Math.max(-26, Math.min(26, event.deltaY * (event.deltaMode ? 16 : 1)));
      zoom(pane, viewOf(pane).scale * Math.exp(-turn / 100), { x: event.clientX, y: event.clientY });
    }
  }, active);
  pane.parentElement.addEventListener("keydown", (event) => {
    if (Object.hasOwn(KEYS, event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      KEYS[event.key](pane);
    }
  });
  pane.parentElement.addEventListener("click", ({ target }) => COMMANDS[target.dataset.zoom]?.(pane));
  for (const type of ["touchstart", "touchend", "touchcancel"]) {
    pane.addEventListener(type, (event) => {
      touching = [...event.touches].some((touch) => pane.contains(touch.target));
      pinch = event.touches.length === 2 ? fingers(event) : undefined;
    }, { passive: true });
  }
  pane.addEventListener("touchmove", (event) => {
    if (pinch && event.touches.length === 2) {
      if (event.cancelable) {
        event.preventDefault();
      }
      const now = fingers(event);
      zoom(pane, (viewOf(pane).scale * now.apart) / Math.max(1, pinch.apart), pinch, now);
      pinch = now;
    }
  }, active);
}

document.addEventListener("pointerdown", (event) => {
  const pane = paneAt(event.target);
  // On the pane itself, beyond its client area, the press is on a scroll bar.
  const onBar = event.target === pane && (event.offsetX >= pane.clientWidth || event.offsetY >= pane.clientHeight);
  const drags = pane && !onBar && event.pointerType === "mouse" && event.button === 0;
  drag = drags ? { pane, x: event.clientX, y: event.clientY, left: pane.scrollLeft, top: pane.scrollTop } : undefined;
});

document.addEventListener("pointermove", ({ clientX, clientY, buttons, pointerId }) => {
  if (drag && buttons === 1 && (drag.moved || Math.hypot(clientX - drag.x, clientY - drag.y) > SLACK)) {
    drag.moved = true;
    // With the pointer captured, the click at the drag's end goes to the pane and not to a link.
    drag.pane.setPointerCapture(pointerId);
    drag.pane.classList.add("dragged");
    drag.pane.scrollTo(drag.left + drag.x - clientX, drag.top + drag.y - clientY);
  }
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    drag?.pane.classList.remove("dragged");
    drag = undefined;
  });
}

// The live refresh must not take the picture from under a finger. The next one comes in two seconds.
document.addEventListener("htmx:beforeSwap", (event) => {
  for (const view of views.values()) {
    if (event.detail.target.contains(view.pane)) {
      const busy = drag || touching || performance.now() - lastMoved < GLIDE;
      if (busy && event.detail.requestConfig.elt.id === "poll") {
        event.preventDefault();
      }
      remember(view.pane);
      view.focused = controlsOf(view.pane).indexOf(document.activeElement);
    }
  }
});

document.addEventListener("htmx:afterSwap", attach);
attach();
