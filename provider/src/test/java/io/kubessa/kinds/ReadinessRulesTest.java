package io.kubessa.kinds;

import static io.kubessa.common.Literals.json;
import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadinessRulesTest {
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apps/v1 Deployment  | metadata: {generation: 2}, status: {observedGeneration: 1, readyReplicas: 1} | Waiting[progress=its controller has not seen the change yet]
            apps/v1 Deployment  | spec: {replicas: 3}, status: {readyReplicas: 2}                 | Waiting[progress=2 of 3 ready]
            apps/v1 Deployment  | status: {replicas: 2, readyReplicas: 1, updatedReplicas: 1}     | Waiting[progress=1 old still running]
            apps/v1 Deployment  | status: {conditions: [{type: Progressing, status: 'False', reason: Late}]} | Waiting[progress=0 of 1 ready; Late]
            apps/v1 Deployment  | status: {replicas: 1, readyReplicas: 1, updatedReplicas: 1, availableReplicas: 1} | Ready[]
            apps/v1 Deployment  | spec: {paused: true}                                            | Ready[]
            apps/v1 StatefulSet | status: {replicas: 1, readyReplicas: 1}                         | Waiting[progress=0 of 1 updated]
            apps/v1 StatefulSet | spec: {updateStrategy: {type: OnDelete}}, status: {readyReplicas: 1} | Ready[]
            apps/v1 StatefulSet | spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}}, status: {readyReplicas: 3, updatedReplicas: 1} | Ready[]
            apps/v1 DaemonSet   | status: {desiredNumberScheduled: 2, numberReady: 2, updatedNumberScheduled: 1} | Waiting[progress=1 of 2 updated]
            apps/v1 DaemonSet   | spec: {updateStrategy: {type: OnDelete}}, status: {desiredNumberScheduled: 2, numberReady: 2, numberAvailable: 2} | Ready[]
            apps/v1 DaemonSet   | spec: {updateStrategy: {type: OnDelete}}, status: {desiredNumberScheduled: 2, numberReady: 1} | Waiting[progress=1 of 2 ready]
            v1 ReplicationController | spec: {replicas: 2}, status: {availableReplicas: 1}        | Waiting[progress=1 of 2 available]
            batch/v1 Job        | status: {active: 1}                                             | Waiting[progress=0 of 1 complete]
            batch/v1 Job        | status: {conditions: [{type: Failed, status: 'True', reason: BackoffLimitExceeded}]} | Failed[reason=the Job failed: BackoffLimitExceeded]
            v1 Pod              | status: {containerStatuses: [{state: {waiting: {reason: ImagePullBackOff}}}]} | Waiting[progress=ImagePullBackOff]
            v1 Pod              | status: {phase: Succeeded}                                      | Ready[]
            v1 Pod              | status: {phase: Failed, reason: Evicted}                        | Failed[reason=the Pod failed Evicted]
            v1 Service          | spec: {selector: {app: none}}                                   | Ready[]
            v1 Service          | spec: {selector: {app: starting}}                               | Waiting[progress=0 of 1 endpoints ready]
            v1 Service          | spec: {selector: {app: starting}, clusterIP: None}              | Ready[]
            v1 Service          | spec: {type: LoadBalancer}                                      | Waiting[progress=no load balancer has given it an address]
            networking.k8s.io/v1 Ingress | status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}   | Ready[]
            v1 PersistentVolume | status: {phase: Pending}                                        | Waiting[progress=the volume is Pending]
            v1 PersistentVolumeClaim | spec: {storageClassName: late}, status: {phase: Pending}   | Ready[]
            v1 PersistentVolumeClaim | spec: {storageClassName: now}, status: {phase: Pending}    | Waiting[progress=the claim is not bound]
            v1 ResourceQuota    | spec: {hard: {pods: '1'}}                                       | Waiting[progress=the quota is not in force yet]
            v1 Secret           | type: kubernetes.io/service-account-token                       | Waiting[progress=it has no token yet]
            apiextensions.k8s.io/v1 CustomResourceDefinition | status: {conditions: [{type: NamesAccepted, status: 'False', reason: KindConflict}]} | Failed[reason=its names are not accepted: KindConflict]
            example.com/v1 Deployment | status: {}                                                | Ready[]
            example.com/v1 Widget | status: {conditions: [{type: Ready, status: 'False', reason: Starting}]} | Waiting[progress=it is not Ready Starting]
            """)
    void eachKindHasItsRule(String kind, String fields, String verdict) {
        Obj object = object("{apiVersion: %s, kind: %s, %s}".formatted(kind.split(" ")[0], kind.split(" ")[1], fields));
        var related = new Readiness.Related() {
            @Override
            public List<Json> pods() {
                return object.text("spec", "selector", "app").equals("starting")
                        ? List.of(json("{status: {phase: Running, podIP: 192.0.2.1}}"))
                        : List.of();
            }

            @Override
            public boolean bindsOnFirstUse(String storageClass) {
                return storageClass.equals("late");
            }
        };

        assertThat(Readiness.of(object, related, true)).hasToString(verdict);
    }
}
