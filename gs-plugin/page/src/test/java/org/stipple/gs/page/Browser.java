package org.stipple.gs.page;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.stipple.formats.Json;
import org.stipple.formats.Pictures;
import org.stipple.scene.Picture;
import org.stipple.scene.TestNeeds;
import tools.jackson.databind.JsonNode;

/** Headless Chromium with software WebGL, driven through its DevTools protocol. */
final class Browser implements AutoCloseable {
  private static final String LISTENING = "DevTools listening on ";
  private static final String FLAGS =
      "--headless --remote-debugging-port=0 --use-angle=swiftshader --enable-unsafe-swiftshader"
          + " --no-first-run --disable-background-networking --disable-component-update"
          + " --disable-sync --disable-quic --disable-dev-shm-usage";

  /** Since the page was opened: the addresses asked for, and the errors logged. */
  final List<String> requests = new ArrayList<>();

  final List<String> errors = new ArrayList<>();

  private final BlockingQueue<JsonNode> inbox = new LinkedBlockingQueue<>();
  private final Process process;
  private final WebSocket socket;
  private String session = "";
  private int calls;
  private boolean loaded;

  Browser(Path profile) throws IOException, InterruptedException {
    Optional<Path> chromium =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    TestNeeds.require(chromium.isPresent(), "there is no chromium on the PATH");
    List<String> command = new ArrayList<>(List.of(chromium.orElseThrow().toString()));
    command.addAll(List.of(FLAGS.split(" ")));
    command.add("--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String address =
        process
            .inputReader()
            .lines()
            .filter(line -> line.startsWith(LISTENING))
            .findFirst()
            .orElseThrow()
            .substring(LISTENING.length());
    // A full pipe would stop it.
    Thread.startVirtualThread(() -> process.inputReader().lines().forEach(_ -> {}));
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .buildAsync(URI.create(address), new Listener())
            .join();
    String tab =
        call("Target.createTarget", Map.of("url", "about:blank")).path("targetId").asString();
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .path("sessionId")
            .asString();
    for (String domain : List.of("Page", "Network", "Log", "Runtime")) {
      call(domain + ".enable", Map.of());
    }
  }

  /** Returns at the page's load event. */
  void open(Path page) throws InterruptedException {
    requests.clear();
    errors.clear();
    loaded = false;
    call("Page.navigate", Map.of("url", page.toUri().toString()));
    if (!loaded) {
      await(_ -> loaded);
    }
  }

  /** In CSS pixels. */
  void resize(int width, int height, int ratio) throws InterruptedException {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", ratio, "mobile", ratio > 1));
  }

  /** An expression's value as text, once it has one. */
  String eval(String expression) throws InterruptedException {
    return call("Runtime.evaluate", Map.of("expression", expression, "awaitPromise", true))
        .at("/result/value")
        .asString("");
  }

  Picture picture() throws IOException, InterruptedException {
    return Pictures.texture(
        call("Page.captureScreenshot", Map.of()).path("data").binaryValue(), Long.MAX_VALUE);
  }

  void mouse(String type, int x, int y) throws InterruptedException {
    call(
        "Input.dispatchMouseEvent",
        Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
  }

  /** With a finger at each x. */
  void touch(String type, int y, int... xs) throws InterruptedException {
    call(
        "Input.dispatchTouchEvent",
        Map.of(
            "type",
            type,
            "touchPoints",
            Arrays.stream(xs).mapToObj(x -> Map.of("x", x, "y", y)).toList()));
  }

  JsonNode call(String method, Map<String, ?> params) throws InterruptedException {
    int id = ++calls;
    Map<String, Object> message = new HashMap<>(Map.of("id", id, "method", method));
    message.put("params", params);
    if (!session.isEmpty()) {
      message.put("sessionId", session);
    }
    socket.sendText(Json.of(message), true).join();
    JsonNode answer = await(each -> each.path("id").asInt(0) == id);
    if (answer.has("error") || answer.path("result").has("exceptionDetails")) {
      throw new AssertionError(method + " failed: " + answer);
    }
    return answer.path("result");
  }

  @Override
  public void close() {
    // Asked in this way, it takes its own temporary files away.
    socket.sendText(Json.of(Map.of("id", 0, "method", "Browser.close")), true).join();
    process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join().destroyForcibly();
  }

  private JsonNode await(Predicate<JsonNode> wanted) throws InterruptedException {
    while (true) {
      JsonNode message = inbox.poll(2, TimeUnit.MINUTES);
      if (message == null) {
        throw new AssertionError("Chromium does not answer; it logged " + errors);
      }
      JsonNode params = message.path("params");
      String method = message.path("method").asString("");
      loaded |= method.equals("Page.loadEventFired");
      if (method.equals("Network.requestWillBeSent")) {
        requests.add(params.at("/request/url").asString());
      }
      if (method.equals("Runtime.exceptionThrown")
          || params.at("/entry/level").asString("").equals("error")
          || params.path("type").asString("").equals("error")) {
        errors.add(params.toString());
      }
      if (wanted.test(message)) {
        return message;
      }
    }
  }

  private final class Listener implements WebSocket.Listener {
    private final StringBuilder text = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
      text.append(data);
      if (last) {
        inbox.add(Json.tree(text.toString().getBytes(StandardCharsets.UTF_8)));
        text.setLength(0);
      }
      return WebSocket.Listener.super.onText(from, data, last);
    }
  }
}
