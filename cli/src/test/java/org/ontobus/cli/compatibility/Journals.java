package org.ontobus.cli.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** Changes bytes in the journals of a stopped node. Their records have no checksums. */
final class Journals {
    private Journals() {}

    /** A pattern for this text, which Artemis writes with one byte or two for each character. */
    static String spelled(String text) {
        return text.chars().mapToObj(c -> "\\x%02x\\x00?".formatted(c)).collect(joining());
    }

    /** Writes the text over the first group of each match, passing over its zeros, and tells how many there were. */
    static int overwrite(Path folder, String regex, String text) throws IOException {
        int count = 0;
        Pattern pattern = Pattern.compile(regex, Pattern.DOTALL);
        for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
            Matcher found = pattern.matcher(Files.readString(file.toPath(), ISO_8859_1));
            try (RandomAccessFile out = new RandomAccessFile(file, "rw")) {
                for (; found.find(); count++) {
                    for (int i = 0, next = 0; next < text.length(); i++) {
                        if (found.group(1).charAt(i) != 0) {
                            out.seek((long) found.start(1) + i);
                            out.write(text.charAt(next++));
                        }
                    }
                }
            }
        }
        return count;
    }
}
