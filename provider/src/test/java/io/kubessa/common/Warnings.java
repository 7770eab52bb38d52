package io.kubessa.common;

import io.kubessa.support.Messages;
import java.util.ArrayList;
import java.util.List;

/** Keeps what the user would have been told. */
public final class Warnings implements Messages {
    public final List<String> texts = new ArrayList<>();

    @Override
    public void info(String text) {
        texts.add(text);
    }

    @Override
    public void warn(String text) {
        texts.add(text);
    }

    @Override
    public void status(String text) {}

    @Override
    public void warnOnce(String key, String text) {
        texts.add(text);
    }
}
