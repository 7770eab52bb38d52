package io.kubessa.e2e.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** One plugin's measurements, by row. */
final class Results {
    private final Map<String, List<Measurement>> rows = new LinkedHashMap<>();

    void add(String row, Measurement run) {
        rows.computeIfAbsent(row, any -> new ArrayList<>()).add(run);
        System.err.printf(Locale.ROOT, "    %s: %.1f s%n", row, run.seconds());
    }

    Set<String> rows() {
        return rows.keySet();
    }

    /** The run of middling time. */
    Measurement median(String row) {
        List<Measurement> runs = byTime(row);
        return runs.get(runs.size() / 2);
    }

    /** The median, with the shortest and the longest. */
    String time(String row) {
        List<Measurement> runs = byTime(row);
        return String.format(
                Locale.ROOT,
                "%.1f s (%.1f–%.1f)",
                median(row).seconds(),
                runs.get(0).seconds(),
                runs.get(runs.size() - 1).seconds());
    }

    private List<Measurement> byTime(String row) {
        return rows.get(row).stream()
                .sorted(Comparator.comparing(Measurement::seconds))
                .toList();
    }
}
