package org.stipple.kernels.cuda;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How C++ lays out the struct that has a record's components. */
record Struct(List<Field> fields, int size, int alignment) {
  /** A component, and where it lies. */
  record Field(Method accessor, int offset) {}

  private static final Map<Class<?>, Integer> SIZES =
      Map.of(boolean.class, 1, int.class, 4, float.class, 4, long.class, 8);

  private static final ClassValue<Struct> STRUCTS =
      new ClassValue<>() {
        @Override
        protected Struct computeValue(Class<?> type) {
          return layOut(type);
        }
      };

  static Struct of(Class<?> type) {
    return STRUCTS.get(type);
  }

  static byte[] bytes(Record value) {
    ByteBuffer bytes =
        ByteBuffer.allocate(of(value.getClass()).size).order(ByteOrder.nativeOrder());
    try {
      put(bytes, 0, value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
    return bytes.array();
  }

  private static void put(ByteBuffer bytes, int at, Object value)
      throws ReflectiveOperationException {
    switch (value) {
      case Boolean flag -> bytes.put(at, (byte) (flag ? 1 : 0));
      case Integer number -> bytes.putInt(at, number);
      case Float number -> bytes.putFloat(at, number);
      case Long number -> bytes.putLong(at, number);
      default -> {
        for (Field field : of(value.getClass()).fields) {
          put(bytes, at + field.offset, field.accessor.invoke(value));
        }
      }
    }
  }

  private static Struct layOut(Class<?> type) {
    Integer primitive = SIZES.get(type);
    if (primitive != null) {
      return new Struct(List.of(), primitive, primitive);
    }
    List<Field> fields = new ArrayList<>();
    int end = 0;
    int alignment = 1;
    for (RecordComponent component : type.getRecordComponents()) {
      Struct part = of(component.getType());
      int offset = Math.ceilDiv(end, part.alignment) * part.alignment;
      fields.add(new Field(component.getAccessor(), offset));
      end = offset + part.size;
      alignment = Math.max(alignment, part.alignment);
    }
    return new Struct(List.copyOf(fields), Math.ceilDiv(end, alignment) * alignment, alignment);
  }
}
