package org.stipple.formats.project;

import com.fasterxml.jackson.annotation.JsonInclude;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;

/** Tells Jackson that a saved record needs all its components but those that are {@link Added}. */
final class Components extends NopAnnotationIntrospector {
  private static final long serialVersionUID = 1;

  @Override
  public Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
    return !member.hasAnnotation(Added.class);
  }

  @Override
  public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated member) {
    return member.hasAnnotation(Added.class)
        ? JsonInclude.Value.empty().withValueInclusion(JsonInclude.Include.NON_NULL)
        : JsonInclude.Value.empty();
  }
}
