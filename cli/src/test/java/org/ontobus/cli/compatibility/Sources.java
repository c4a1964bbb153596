package org.ontobus.cli.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The product's source files. */
final class Sources {
    static final List<String> MODULES =
            List.of("ontology", "subscription", "correlation", "gateway-manet", "broker-node", "cli");

    private Sources() {}

    static Stream<Path> of(List<String> modules) {
        return modules.stream()
                .flatMap(module ->
                        FileUtils.listFiles(new File("../" + module + "/src/main/java"), new String[] {"java"}, true)
                                .stream())
                .map(File::toPath);
    }

    /** By the end of its path, with a nested class after a {@code $}. */
    static Class<?> load(String name) throws ClassNotFoundException {
        String outer = name.replaceFirst("\\$.*", "");
        return Class.forName(className(find(outer)) + name.substring(outer.length()));
    }

    static Path find(String name) {
        List<Path> found =
                of(MODULES).filter(file -> file.endsWith(name + ".java")).toList();
        assertThat(found).as(name).hasSize(1);
        return found.get(0);
    }

    static String className(Path file) {
        return file.toString().replace(File.separatorChar, '.').replaceAll(".*\\.src\\.main\\.java\\.|\\.java$", "");
    }

    static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
