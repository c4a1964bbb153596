package org.ontobus.manet.reporting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.manet.simulation.Outcome;
import org.ontobus.manet.simulation.Simulation;

/** The report of a run: one file, which needs no network. */
public final class Page {
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private Page() {}

    /** {@code figures} are shown as they are, each under its name. */
    public static String of(String title, Map<String, String> figures, Recording recording) {
        Simulation run = recording.simulation;
        List<Recording.Still> stills = recording.stills;
        Map<String, String> parts = Map.of(
                "title", fill("%s", title),
                "figures",
                        figures.entrySet().stream()
                                .map(figure ->
                                        fill("<div><dt>%s</dt><dd>%s</dd></div>", figure.getKey(), figure.getValue()))
                                .collect(joining()),
                "plots",
                        deliveries(stills).html()
                                + traffic(stills).html()
                                + delays(run.outcome()).html(),
                "run",
                        new ObjectMapper()
                                .valueToTree(Map.of(
                                        "sources",
                                        run.sources(),
                                        "subscribers",
                                        run.subscribers(),
                                        "stills",
                                        stills.stream()
                                                .map(still -> List.of(
                                                        still.seconds(), still.places(), still.links(), still.busy()))
                                                .toList()))
                                .toString(),
                "style", resource("report.css"),
                "script", resource("report.js"));
        return SLOT.matcher(resource("report.html"))
                .replaceAll(slot -> java.util.regex.Matcher.quoteReplacement(parts.get(slot.group(1))));
    }

    /** A page of plots alone, in the same style. */
    public static String ofPlots(String title, List<Plot> plots) {
        return fill("<!doctype html><html lang='en'><meta charset='utf-8'><title>%s</title><style>", title)
                + resource("report.css")
                + fill("</style><h1>%s</h1><section style='grid-template-columns: 1fr 1fr'>", title)
                + plots.stream().map(Plot::html).collect(joining())
                + "</section></html>\n";
    }

    /** Formats, and keeps each text among the values from being markup. */
    @SuppressWarnings("AnnotateFormatMethod")
    static String fill(String markup, Object... values) {
        return String.format(
                Locale.ROOT,
                markup,
                Stream.of(values)
                        .map(value -> value instanceof String text
                                ? text.replace("&", "&amp;")
                                        .replace("<", "&lt;")
                                        .replace("'", "&#39;")
                                        .replace("\"", "&quot;")
                                : value)
                        .toArray());
    }

    private static Plot deliveries(List<Recording.Still> stills) {
        return overTime("Deliveries so far", stills)
                .line("wanted", series(stills, Recording.Still::wanted))
                .line("delivered", series(stills, Recording.Still::delivered));
    }

    private static Plot traffic(List<Recording.Still> stills) {
        Plot plot = overTime("Kilobytes sent so far", stills);
        stills.get(stills.size() - 1).bytes().forEach((kind, total) -> {
            if (total > 0) {
                plot.line(
                        kind.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        series(stills, still -> still.bytes().getOrDefault(kind, 0L) / 1000.0));
            }
        });
        return plot;
    }

    private static Plot delays(Outcome outcome) {
        List<Double> percents =
                IntStream.range(0, 100).mapToObj(percent -> (double) percent).toList();
        Unit unit = Unit.fitting(outcome.delay(0.99).toMillis() / 1000.0);
        List<Double> delays = percents.stream()
                .map(percent -> outcome.delay(percent / 100).toNanos() / 1e9 / unit.seconds)
                .toList();
        return new Plot("Percent of the deliveries within a delay", unit.name, delays).line("delivered", percents);
    }

    private static Plot overTime(String title, List<Recording.Still> stills) {
        Unit unit = Unit.fitting(stills.get(stills.size() - 1).seconds());
        return new Plot(title, unit.name, series(stills, still -> still.seconds() / unit.seconds));
    }

    private static List<Double> series(List<Recording.Still> stills, ToDoubleFunction<Recording.Still> value) {
        return stills.stream().map(value::applyAsDouble).toList();
    }

    private record Unit(String name, double seconds) {
        static Unit fitting(double seconds) {
            return seconds < 1
                    ? new Unit("milliseconds", 0.001)
                    : seconds < 7200 ? new Unit("seconds", 1) : new Unit("hours", 3600);
        }
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
