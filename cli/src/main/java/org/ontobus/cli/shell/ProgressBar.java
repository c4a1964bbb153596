package org.ontobus.cli.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** One line on standard error, which is redrawn in place. */
public final class ProgressBar {
    private static final int WIDTH = 20;
    private static final long REDRAW_NANOS = 100_000_000;

    private final Terminal terminal;
    private final boolean shown;
    private long nextDraw = System.nanoTime();
    private int drawn;

    public ProgressBar(Terminal terminal, boolean shown) {
        this.terminal = terminal;
        this.shown = shown;
    }

    /** Java can tell only whether standard input and output are a terminal, so the system is asked first. */
    @SuppressWarnings("SystemConsoleNull") // Only on Java 22 to 24 is there a console without a terminal.
    public static boolean fitsStandardError() {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException | UnsupportedOperationException e) {
            return System.console() != null;
        }
    }

    /** With {@code all} unknown, which is 0, there is only the text. */
    public void show(long done, long all, Supplier<String> text) {
        if (!shown || System.nanoTime() - nextDraw < 0) {
            return;
        }
        nextDraw = System.nanoTime() + REDRAW_NANOS;
        double share = all == 0 ? 0 : Math.min(1, done / (double) all);
        int filled = (int) (share * WIDTH);
        String bar = all == 0
                ? ""
                : "[%s%s] %3d%% ".formatted("#".repeat(filled), "-".repeat(WIDTH - filled), (int) (share * 100));
        terminal.flush();
        draw(bar + text.get());
    }

    /** Before anything else is printed. */
    public void clear() {
        if (drawn > 0) {
            draw("");
        }
    }

    private void draw(String line) {
        terminal.err().print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())) + "\r");
        terminal.err().flush();
        drawn = line.length();
    }
}
