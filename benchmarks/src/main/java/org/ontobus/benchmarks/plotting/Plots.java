package org.ontobus.benchmarks.plotting;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The plots of a page. Each is an image that follows a table, and whose title names the columns to draw:
 * {@code ![Events a second](plots/match.svg "Ontobus; Esper by Subscriptions")}. With one column, each row is a bar.
 * With more, each row is a group. The first column names a row, with any that come after {@code by}.
 */
public final class Plots {
    private static final Path PAGE = Path.of("docs", "performance.md");
    private static final Pattern IMAGE = Pattern.compile("!\\[(.+)]\\((plots/[\\w-]+\\.svg) \"(.+?)(?: by (.+))?\"\\)");

    private Plots() {}

    /** Writes them beside the page, and says which. */
    public static String redraw() throws IOException {
        Map<String, String> plots = of(Files.readAllLines(PAGE));
        for (Map.Entry<String, String> plot : plots.entrySet()) {
            Path file = PAGE.resolveSibling(plot.getKey());
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.writeString(file, plot.getValue());
        }
        return "plots: drew " + String.join(", ", plots.keySet());
    }

    /** The SVG of each, by its path from the page. */
    static Map<String, String> of(List<String> page) {
        Map<String, String> plots = new LinkedHashMap<>();
        List<String> table = new ArrayList<>();
        String before = "";
        for (String line : page) {
            Matcher image = IMAGE.matcher(line);
            if (image.matches()) {
                plots.put(image.group(2), draw(image.group(1), Figures.parse(table), image.group(3), image.group(4)));
            } else if (line.startsWith("|")) {
                if (!before.startsWith("|")) {
                    table.clear();
                }
                table.add(line);
            }
            before = line;
        }
        return plots;
    }

    private static String draw(String title, Figures figures, String columns, @Nullable String by) {
        List<String> drawn = List.of(columns.split("; ", -1));
        BarChart chart = new BarChart(title);
        for (List<String> row : figures.rows()) {
            String name = row.get(0).replace("`", "") + (by == null ? "" : ", " + row.get(figures.column(by)));
            for (String heading : drawn) {
                String cell = row.get(figures.column(heading));
                Figures.number(cell)
                        .ifPresent(value -> chart.add(
                                drawn.size() == 1 ? "" : name,
                                drawn.size() == 1 ? name : heading,
                                value,
                                cell.replace("*", "")));
            }
        }
        return chart.svg();
    }
}
