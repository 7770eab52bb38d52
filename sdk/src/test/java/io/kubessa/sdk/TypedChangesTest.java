package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedChangesTest {
    // "h" stands for anything that the class hides from the lambda.
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            no change         | {a: 1, h: []}                  | {a: '1'}               | {a: '1'}                | {a: 1, h: []}
            change and remove | {a: 1, b: 1, h: 0}             | {a: 1, b: 1}           | {a: 2}                  | {a: 2, h: 0}
            class's defaults  | {}                             | {s: {a: 0, b: 0}}      | {s: {a: 0, b: 1}}       | {s: {b: 1}}
            insert in front   | [{name: a, h: 1}]              | [{name: a}]            | [{name: z}, {name: a}]  | [{name: z}, {name: a, h: 1}]
            remove and change | [{name: a, h: 1}, {name: b, h: 2}] | [{name: a}, {name: b}] | [{name: b, x: 1}]   | [{name: b, h: 2, x: 1}]
            swap              | [{name: a, h: 1}, {name: b, h: 2}] | [{name: a}, {name: b}] | [{name: b}, {name: a}] | [{name: b, h: 2}, {name: a, h: 1}]
            rename            | [{name: a, x: 1, h: 1}]        | [{name: a, x: 1}]      | [{name: z, x: 1}]       | [{name: z, x: 1, h: 1}]
            another item      | [{name: a, h: 1}]              | [{name: a}]            | [{name: z, x: 1}]       | [{name: z, x: 1}]
            nameless change   | [{p: 1, h: 1}]                 | [{p: 1}]               | [{p: 2}]                | [{p: 2, h: 1}]
            look-alikes       | [{p: 1, h: 1}, {p: 1, h: 2}]   | [{p: 1}, {p: 1}]       | [{p: 2}, {p: 1}]        | [{p: 2, h: 1}, {p: 1, h: 2}]
            """)
    void changesOnlyWhatTheLambdaDid(String story, String original, String before, String after, String expected) {
        assertThat(TypedChanges.carryOver(yaml(original), yaml(before), yaml(after)))
                .isEqualTo(yaml(expected));
    }
}
