"""An inline program on the official Python SDK, run in the project of the working directory."""

import os

import pulumi
import pulumi_kubernetes as k8s
from pulumi import automation

GROUP = os.environ["GROUP"]


def scale_to_zero(obj, _options):
    obj["spec"]["replicas"] = 0


def program():
    types = k8s.yaml.ConfigFile("types", file="types.yaml")
    for name in ["openapi", "plain"]:
        k8s.kustomize.Directory(name, directory=name, transformations=[scale_to_zero])
    k8s.helm.v3.Chart(
        "older",
        k8s.helm.v3.LocalChartOpts(path="shop", namespace=os.environ["NAMESPACE"], values={"data": {"a": "given"}}),
    )
    k8s.helm.v4.Chart("newer", chart="./shop", value_yaml_files=[pulumi.StringAsset("data: {a: asset}")])
    k8s.helm.v3.Release("release", name="release", chart="./shop", values={"data": {"a": "release"}})
    widget = k8s.apiextensions.CustomResource(
        "widget",
        api_version=f"{GROUP}/v1",
        kind="Widget",
        metadata={"name": "one"},
        spec={"size": 1},
        opts=pulumi.ResourceOptions(depends_on=types.resources.apply(lambda all: list(all.values()))),
    )
    if "WITHOUT_PATCH" not in os.environ:
        k8s.apiextensions.CustomResourcePatch(
            "colour",
            api_version=f"{GROUP}/v1",
            kind="Widget",
            metadata={"name": "one"},
            spec={"colour": "red"},
            opts=pulumi.ResourceOptions(depends_on=[widget]),
        )
    theirs = k8s.core.v1.ConfigMap.get("theirs", os.environ["NAMESPACE"] + "/theirs")
    pulumi.export("theirs", theirs.data["a"])


workspace = automation.LocalWorkspace(work_dir=".", program=program)
stack = automation.Stack.select(os.environ["PULUMI_STACK"], workspace)
stack.preview(on_output=print)
stack.up(on_output=print)
print("unchanged afterwards:", set(stack.preview(on_output=print).change_summary) <= {"same", "read"})
