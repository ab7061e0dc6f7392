package org.stipple.formats.e57;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of an E57's description. */
record Xml(Element element) {
  static Xml parse(byte[] text) throws IOException {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return new Xml(builder.parse(new ByteArrayInputStream(text)).getDocumentElement());
    } catch (SAXException | ParserConfigurationException e) {
      throw new IOException("the E57's XML is damaged: " + e.getMessage(), e);
    }
  }

  /** Without an extension's prefix. */
  String name() {
    return element.getTagName().replaceFirst(".*:", "");
  }

  String text() {
    return element.getTextContent().strip();
  }

  String attribute(String name) {
    return element.getAttribute(name).strip();
  }

  List<Xml> children() {
    List<Xml> children = new ArrayList<>();
    for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child) {
        children.add(new Xml(child));
      }
    }
    return children;
  }

  Optional<Xml> find(String... path) {
    Optional<Xml> found = Optional.of(this);
    for (String step : path) {
      found =
          found.flatMap(
              parent ->
                  parent.children().stream()
                      .filter(child -> child.element.getTagName().equals(step))
                      .findFirst());
    }
    return found;
  }

  List<Xml> childrenOf(String... path) {
    return find(path).map(Xml::children).orElse(List.of());
  }

  /** The value of the number at a path. An empty element is 0. */
  double number(double absent, String... path) throws IOException {
    Xml found = find(path).orElse(null);
    return found == null
        ? absent
        : found.parse(found.text(), 0) * found.real("scale", 1) + found.real("offset", 0);
  }

  double real(String attribute, double absent) throws IOException {
    return parse(attribute(attribute), absent);
  }

  long whole(String attribute, long absent) throws IOException {
    try {
      return attribute(attribute).isEmpty() ? absent : Long.parseLong(attribute(attribute));
    } catch (NumberFormatException e) {
      throw notANumber(attribute(attribute), e);
    }
  }

  private double parse(String text, double absent) throws IOException {
    try {
      return text.isEmpty() ? absent : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw notANumber(text, e);
    }
  }

  private IOException notANumber(String text, Exception cause) {
    return new IOException(
        "the E57's XML is damaged: %s has \"%.40s\" for a number".formatted(name(), text), cause);
  }
}
