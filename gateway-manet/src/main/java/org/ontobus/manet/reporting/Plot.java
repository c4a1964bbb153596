package org.ontobus.manet.reporting;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line chart as SVG, with both axes from zero. */
public final class Plot {
    private static final int WIDTH = 520;
    private static final int HEIGHT = 230;
    private static final int LEFT = 66;
    private static final int RIGHT = 24;
    private static final int TOP = 10;
    private static final int BOTTOM = 42;

    private final String title;
    private final String across;
    private final List<Double> xs;
    private final Map<String, List<Double>> lines = new LinkedHashMap<>();

    public Plot(String title, String across, List<Double> xs) {
        this.title = title;
        this.across = across;
        this.xs = xs;
    }

    public Plot line(String name, List<Double> ys) {
        lines.put(name, ys);
        return this;
    }

    String html() {
        Axis x = Axis.upTo(xs.stream());
        Axis y = Axis.upTo(lines.values().stream().flatMap(List::stream));
        StringBuilder svg = new StringBuilder();
        for (BigDecimal tick : y.ticks()) {
            int at = up(y, tick.doubleValue());
            svg.append(Page.fill(
                    "<path class='grid' d='M%d %dH%d'/><text x='%d' y='%d' text-anchor='end'>%s</text>",
                    LEFT, at, WIDTH - RIGHT, LEFT - 6, at + 4, label(tick)));
        }
        for (BigDecimal tick : x.ticks()) {
            svg.append(Page.fill(
                    "<text x='%d' y='%d' text-anchor='middle'>%s</text>",
                    along(x, tick.doubleValue()), HEIGHT - BOTTOM + 16, label(tick)));
        }
        svg.append(Page.fill(
                "<text x='%d' y='%d' text-anchor='middle'>%s</text>", (LEFT + WIDTH) / 2, HEIGHT - 6, across));
        StringBuilder legend = new StringBuilder();
        int colour = 0;
        for (Map.Entry<String, List<Double>> line : lines.entrySet()) {
            String points = IntStream.range(0, xs.size())
                    .mapToObj(i ->
                            along(x, xs.get(i)) + "," + up(y, line.getValue().get(i)))
                    .collect(joining(" "));
            svg.append(Page.fill("<polyline class='c%d' points='%s'/>", colour, points));
            legend.append(Page.fill("<li class='c%d'>%s</li>", colour++, line.getKey()));
        }
        return Page.fill(
                        "<figure><figcaption>%s</figcaption><svg role='img' aria-label='%s' viewBox='0 0 %d %d'>",
                        title, title, WIDTH, HEIGHT)
                + svg + "</svg><ul class='legend'>" + legend + "</ul></figure>";
    }

    private static int along(Axis axis, double value) {
        return LEFT + (int) Math.round(axis.share(value) * (WIDTH - LEFT - RIGHT));
    }

    private static int up(Axis axis, double value) {
        return HEIGHT - BOTTOM - (int) Math.round(axis.share(value) * (HEIGHT - TOP - BOTTOM));
    }

    private static String label(BigDecimal tick) {
        return NumberFormat.getInstance(Locale.ENGLISH).format(tick);
    }

    /** Steps of 1, 2 or 5 times a power of ten. */
    private record Axis(BigDecimal step, int steps) {
        static Axis upTo(Stream<Double> values) {
            double most = values.filter(value -> value > 0).max(Double::compare).orElse(1.0);
            int power = (int) Math.floor(Math.log10(most / 6));
            BigDecimal step = Stream.of(1, 2, 5, 10)
                    .map(digit -> BigDecimal.valueOf(digit, -power))
                    .filter(size -> 6.001 * size.doubleValue() >= most)
                    .findFirst()
                    .orElseThrow();
            return new Axis(step, (int) Math.ceil(most / step.doubleValue()));
        }

        List<BigDecimal> ticks() {
            return IntStream.rangeClosed(0, steps)
                    .mapToObj(i -> step.multiply(BigDecimal.valueOf(i)))
                    .toList();
        }

        double share(double value) {
            return value / (steps * step.doubleValue());
        }
    }
}
