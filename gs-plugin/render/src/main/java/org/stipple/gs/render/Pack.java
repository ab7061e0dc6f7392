package org.stipple.gs.render;

/** Splats as the GPU holds them, in the layout of {@link Codec}. A slot of zeros is empty. */
record Pack(int slots, Plane places, Plane shapes, Plane harmonics) {
  static Pack blank(int slots, int degree) {
    return new Pack(slots, new Plane(4, slots), new Plane(4, slots), new Plane(4 * degree, slots));
  }

  int degree() {
    return harmonics.ints / 4;
  }

  int pages() {
    return places.pages.length;
  }

  void copy(int slot, Pack from, int fromSlot) {
    places.copy(slot, from.places, fromSlot);
    shapes.copy(slot, from.shapes, fromSlot);
    harmonics.copy(slot, from.harmonics, fromSlot);
  }

  Pack sharing(Pack old) {
    return new Pack(
        slots,
        places.sharing(old.places),
        shapes.sharing(old.shapes),
        harmonics.sharing(old.harmonics));
  }
}
