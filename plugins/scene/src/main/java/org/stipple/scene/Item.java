package org.stipple.scene;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A layer's place in a scene. The id stays the same when an edit replaces the layer.
 *
 * @param locked whether its rows and its place are kept from change
 * @param selected never has a row that is hidden
 * @param attachments what plugins know of it besides its columns, one of each type
 */
public record Item(
    long id,
    String name,
    Layer layer,
    boolean visible,
    boolean locked,
    Rows selected,
    Rows hidden,
    Look look,
    Map<Class<?>, Object> attachments) {
  /**
   * How it is drawn: in a colouring, or with null in its own colours; and in one of its layer's
   * styles, or with "" in the usual one.
   */
  public record Look(@Nullable Colouring colouring, String style) {}

  private static final AtomicLong IDS = new AtomicLong();

  public static Item of(String name, Layer layer) {
    return new Item(
        newId(), name, layer, true, false, Rows.NONE, Rows.NONE, new Look(null, ""), Map.of());
  }

  /** Its layer, which must have rows. */
  public PointLayer points() {
    return (PointLayer) layer;
  }

  /**
   * The new layer must come from the old one: selected and hidden rows are found again by their
   * ids.
   */
  public Item withLayer(Layer next) {
    return layer instanceof PointLayer old && next instanceof PointLayer points
        ? new Item(
            id,
            name,
            next,
            visible,
            locked,
            points.table().following(selected, old.table()),
            points.table().following(hidden, old.table()),
            look,
            attachments)
        : new Item(id, name, next, visible, locked, Rows.NONE, Rows.NONE, look, attachments);
  }

  /** The same under a new id. */
  public Item copy(String newName) {
    return new Item(newId(), newName, layer, visible, false, selected, hidden, look, attachments);
  }

  public Item withName(String next) {
    return new Item(id, next, layer, visible, locked, selected, hidden, look, attachments);
  }

  public Item withVisible(boolean next) {
    return new Item(id, name, layer, next, locked, selected, hidden, look, attachments);
  }

  public Item withLocked(boolean next) {
    return new Item(id, name, layer, visible, next, selected, hidden, look, attachments);
  }

  public Item withSelected(Rows next) {
    return new Item(
        id, name, layer, visible, locked, next.minus(hidden), hidden, look, attachments);
  }

  public Item withHidden(Rows next) {
    return new Item(
        id, name, layer, visible, locked, selected.minus(next), next, look, attachments);
  }

  public Item withColouring(@Nullable Colouring next) {
    return withLook(new Look(next, look.style));
  }

  public Item withStyle(String next) {
    return withLook(new Look(look.colouring, next));
  }

  public Item withAttachment(Record value) {
    Map<Class<?>, Object> next = new HashMap<>(attachments);
    next.put(value.getClass(), value);
    return new Item(id, name, layer, visible, locked, selected, hidden, look, Map.copyOf(next));
  }

  public <T extends Record> Optional<T> attachment(Class<T> type) {
    return Optional.ofNullable(type.cast(attachments.get(type)));
  }

  /** Whether filters act on the selection alone. A single row was picked to be looked at. */
  public boolean isNarrowed() {
    return selected.count() > 1;
  }

  /** The rows that filters act on: those selected, or else all that are not hidden. */
  public Rows scope() {
    return isNarrowed() ? selected : hidden.complement(layer.count());
  }

  /**
   * The colouring that suits a column: one that an attachment has for it, or else one from its
   * values.
   */
  public Colouring colouringBy(String column) {
    return attachments.values().stream()
        .filter(Colouring.Source.class::isInstance)
        .map(source -> ((Colouring.Source) source).colouring())
        .filter(colouring -> colouring.column().equals(column))
        .findFirst()
        .orElseGet(() -> Colouring.of(points().table(), column));
  }

  /** Its colouring, if it has one and the column that this needs. */
  public Optional<Colouring> colouring() {
    return Optional.ofNullable(look.colouring)
        .filter(
            colouring ->
                layer instanceof PointLayer points && points.table().has(colouring.column()));
  }

  static long newId() {
    return IDS.incrementAndGet();
  }

  private Item withLook(Look next) {
    return new Item(id, name, layer, visible, locked, selected, hidden, next, attachments);
  }
}
