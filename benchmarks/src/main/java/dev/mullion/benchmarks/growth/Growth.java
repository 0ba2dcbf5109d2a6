package dev.mullion.benchmarks.growth;

import dev.mullion.columns.error.MullionException;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times each {@link Shape} at its size and at a quarter of it. Linear cost gives a ratio of 4, and quadratic cost 16. */
@Command(name = "growth", mixinStandardHelpOptions = true)
public final class Growth implements Runnable {
    @Option(names = "--shapes", description = "A regular expression for the names of the shapes.")
    private Pattern names = Pattern.compile(".*");

    @Option(names = "--runs", description = "Runs at each size. The fastest counts.")
    private int runs = 5;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Growth()).execute(arguments));
    }

    @Override
    public void run() {
        System.out.println("| Shape | n | ms at n/4 | ms at n | Ratio |");
        System.out.println("|---|---|---|---|---|");
        for (Shape shape : Shape.all()) {
            if (names.matcher(shape.name()).matches()) {
                System.out.printf(Locale.ROOT, "| %s | %,d | %s |%n", shape.name(), shape.size(), figures(shape));
            }
        }
    }

    private String figures(Shape shape) {
        double quarter = Double.MAX_VALUE;
        double whole = Double.MAX_VALUE;
        try {
            for (int run = 0; run < runs; run++) {
                quarter = Math.min(quarter, millis(shape, shape.size() / 4));
                whole = Math.min(whole, millis(shape, shape.size()));
            }
        } catch (MullionException refusal) {
            return refusal.condition().name() + " | |";
        }
        return String.format(Locale.ROOT, "%.0f | %.0f | %.1f", quarter, whole, whole / quarter);
    }

    private static double millis(Shape shape, int n) {
        long start = System.nanoTime();
        shape.run(n);
        return (System.nanoTime() - start) / 1e6;
    }
}
