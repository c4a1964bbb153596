package org.ontobus.cli.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the project, named by its path from the root. */
record Page(String name, String text) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");
    private static final Pattern SAVE = Pattern.compile("Save\\s+this\\s+as\\s+`([^`]+)`:\\s*\\z");

    /** A fenced block, with the prose between it and the block before. */
    record Block(String language, String text, String lead) {
        /** Whether it shows what the block before has printed. */
        boolean isOutput() {
            return lead.isBlank() && List.of("json", "text").contains(language);
        }

        Optional<String> savedAs() {
            return SAVE.matcher(lead).results().map(name -> name.group(1)).findFirst();
        }
    }

    static List<Page> all() throws IOException {
        List<Path> files = new ArrayList<>(List.of(ROOT.resolve("README.md")));
        for (String folder : List.of("docs", "samples")) {
            try (Stream<Path> below = Files.walk(ROOT.resolve(folder))) {
                below.filter(file -> file.toString().endsWith(".md")).sorted().forEach(files::add);
            }
        }
        List<Page> pages = new ArrayList<>();
        for (Path file : files) {
            pages.add(new Page(ROOT.relativize(file).toString(), Files.readString(file)));
        }
        return pages;
    }

    Path path() {
        return ROOT.resolve(name);
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        Matcher fenced = FENCED.matcher(text);
        for (int from = 0; fenced.find(); from = fenced.end()) {
            blocks.add(new Block(fenced.group(1), fenced.group(2), text.substring(from, fenced.start())));
        }
        return blocks;
    }

    List<Line> lines() {
        return blocks().stream()
                .filter(block -> block.language().equals("sh"))
                .flatMap(block -> Line.of(block.text()).stream())
                .toList();
    }

    /** What stands between backticks in the prose. */
    List<String> spans() {
        return found("`([^`]+)`", prose());
    }

    List<String> links() {
        return found("]\\(([^)\\s]+)\\)", prose().replaceAll("`[^`]*`", ""));
    }

    /** As GitHub makes them of the headings. */
    Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        for (String heading : found("(?m)^#+ (.*)$", prose())) {
            String anchor = heading.toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String unique = anchor;
            for (int count = 1; !anchors.add(unique); count++) {
                unique = anchor + "-" + count;
            }
        }
        return anchors;
    }

    private String prose() {
        return FENCED.matcher(text).replaceAll("");
    }

    private static List<String> found(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(each -> each.group(1))
                .toList();
    }
}
