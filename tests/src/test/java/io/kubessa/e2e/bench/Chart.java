package io.kubessa.e2e.bench;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** Draws each row's time, over the official plugin's, as a bar. */
final class Chart {
    private static final int LEFT = 330;
    private static final int UNIT = 220;
    private static final int ROW = 26;
    private static final int TOP = 50;

    private Chart() {}

    static String of(Map<String, Double> ratios) {
        int height = TOP + ratios.size() * ROW + 30;
        int width = LEFT + (int) (UNIT * Math.max(1.5, Collections.max(ratios.values()))) + 60;
        var svg = new StringBuilder(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>\n"
                        .formatted(width, height));
        svg.append(
                "<rect width='100%' height='100%' fill='white'/>\n<text x='12' y='24' font-size='15' font-weight='bold'>Kubessa's time over the official plugin's (shorter is better)</text>\n");
        int y = TOP;
        for (var row : ratios.entrySet()) {
            int length = (int) (row.getValue() * UNIT);
            svg.append("<text x='%d' y='%d' text-anchor='end'>%s</text>".formatted(LEFT - 8, y + 14, row.getKey()));
            svg.append("<rect x='%d' y='%d' width='%d' height='18' fill='%s'/>"
                    .formatted(LEFT, y, length, row.getValue() <= 1 ? "#2b7bba" : "#d9822b"));
            svg.append(String.format(
                    Locale.ROOT, "<text x='%d' y='%d'>%.2f</text>\n", LEFT + length + 6, y + 14, row.getValue()));
            y += ROW;
        }
        svg.append("<line x1='%d' x2='%1$d' y1='%d' y2='%d' stroke='#555' stroke-dasharray='4 3'/>"
                .formatted(LEFT + UNIT, TOP - 6, y));
        return svg.append("<text x='%d' y='%d' text-anchor='middle' fill='#555'>official 4.25.0</text>\n</svg>\n"
                        .formatted(LEFT + UNIT, y + 16))
                .toString();
    }
}
