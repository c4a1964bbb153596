package org.ontobus.benchmarks.plotting;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ontobus.ontology.syntax.Escapes;

/** Horizontal bars as SVG, each with its figure, in groups that have a scale of their own. */
final class BarChart {
    private static final int LINE = 20;
    private static final int GAP = 10;
    private static final int LONGEST_BAR = 340;
    private static final int FIGURE_WIDTH = 170;
    private static final int CHARACTER_WIDTH = 7;

    private final String title;
    private final Map<String, List<Bar>> groups = new LinkedHashMap<>();

    private record Bar(String name, double value, String figure) {}

    BarChart(String title) {
        this.title = title;
    }

    /** {@code group} is empty in a chart that has only one. */
    void add(String group, String name, double value, String figure) {
        groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(new Bar(name, value, figure));
    }

    String svg() {
        int left = 2 * GAP
                + CHARACTER_WIDTH
                        * groups.values().stream()
                                .flatMap(List::stream)
                                .mapToInt(bar -> bar.name.length())
                                .max()
                                .orElse(0);
        StringBuilder shapes = new StringBuilder(text(GAP, LINE, " font-weight=\"bold\"", title));
        int y = LINE;
        for (Map.Entry<String, List<Bar>> group : groups.entrySet()) {
            y += GAP;
            if (!group.getKey().isEmpty()) {
                y += LINE;
                shapes.append(text(GAP, y - 5, " font-style=\"italic\"", group.getKey()));
            }
            double most =
                    group.getValue().stream().mapToDouble(Bar::value).max().orElseThrow();
            for (Bar bar : group.getValue()) {
                shapes.append(draw(bar, left, y, (int) Math.max(1, Math.round(LONGEST_BAR * bar.value / most))));
                y += LINE;
            }
        }
        int width = Math.max(left + LONGEST_BAR + FIGURE_WIDTH, 2 * GAP + (CHARACTER_WIDTH + 1) * title.length());
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" + width + "\" height=\"" + (y + GAP)
                + "\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2933\">\n"
                + "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n" + shapes + "</svg>\n";
    }

    private static String draw(Bar bar, int left, int top, int length) {
        String colour = bar.name.startsWith("Ontobus") ? "#0b6e99" : "#a7b3bf";
        return text(left - GAP, top + 13, " text-anchor=\"end\"", bar.name)
                + "<rect x=\"" + left + "\" y=\"" + (top + 1) + "\" width=\"" + length + "\" height=\"15\" fill=\""
                + colour + "\"/>\n"
                + text(left + length + 6, top + 13, "", bar.figure);
    }

    private static String text(int x, int y, String style, String words) {
        return "<text x=\"" + x + "\" y=\"" + y + "\"" + style + ">" + Escapes.xml(words, false, new StringBuilder())
                + "</text>\n";
    }
}
