package io.kubessa.sdk;

import com.pulumi.core.Output;
import java.util.List;
import java.util.Map;

/**
 * Gives the lambda of {@link Manifest#build} the values of Outputs. Use it only inside that lambda.
 *
 * <p>For a value of another type, take its parts one by one, or put the Output in with {@link Manifest#set}.
 */
public final class Refs {
    /** Chooses between an Output's value and the stand-in that is offered. */
    interface Source {
        <V> V valueOf(Output<V> output, V standIn);
    }

    private final Source source;
    private final StandIns standIns;

    Refs(Source source, StandIns standIns) {
        this.source = source;
        this.standIns = standIns;
    }

    /** The text of an Output. */
    public String of(Output<String> output) {
        return source.valueOf(output, standIns.text());
    }

    /** The number of an Output. */
    public Integer ofInt(Output<Integer> output) {
        return source.valueOf(output, standIns.number());
    }

    /** The number of an Output. */
    public Long ofLong(Output<Long> output) {
        return source.valueOf(output, (long) standIns.number());
    }

    /** The flag of an Output. */
    public Boolean ofBoolean(Output<Boolean> output) {
        return source.valueOf(output, standIns.flag());
    }

    /** The list of an Output. If that is secret or unknown, so is the whole list that it goes into. */
    public List<String> ofList(Output<List<String>> output) {
        return source.valueOf(output, standIns.list());
    }

    /** The map of an Output. If that is secret or unknown, so is the whole map that it goes into. */
    public Map<String, String> ofMap(Output<Map<String, String>> output) {
        return source.valueOf(output, standIns.map());
    }
}
