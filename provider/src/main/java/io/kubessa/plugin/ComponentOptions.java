package io.kubessa.plugin;

import pulumirpc.Provider.ConstructRequest;
import pulumirpc.Resource.RegisterResourceRequest;

/** The resource options of a Construct call, which take effect only if the component is registered with them. */
final class ComponentOptions {
    private ComponentOptions() {}

    static RegisterResourceRequest.Builder forward(
            ConstructRequest request, RegisterResourceRequest.Builder component) {
        component
                .putAllProviders(request.getProvidersMap())
                .addAllAliases(request.getAliasesList())
                .setAliasSpecs(true)
                .setDeletedWith(request.getDeletedWith())
                .addAllReplaceWith(request.getReplaceWithList())
                .addAllAdditionalSecretOutputs(request.getAdditionalSecretOutputsList())
                .addAllIgnoreChanges(request.getIgnoreChangesList())
                .addAllReplaceOnChanges(request.getReplaceOnChangesList())
                .setDeleteBeforeReplace(request.getDeleteBeforeReplace())
                .setDeleteBeforeReplaceDefined(request.hasDeleteBeforeReplace())
                .setParentStackTraceHandle(request.getStackTraceHandle());
        if (request.hasProtect()) {
            component.setProtect(request.getProtect());
        }
        if (request.hasRetainOnDelete()) {
            component.setRetainOnDelete(request.getRetainOnDelete());
        }
        if (request.hasReplacementTrigger()) {
            component.setReplacementTrigger(request.getReplacementTrigger());
        }
        if (request.hasCustomTimeouts()) {
            component.setCustomTimeouts(timeouts(request.getCustomTimeouts()));
        }
        if (request.hasResourceHooks()) {
            component.setHooks(hooks(request.getResourceHooks()));
        }
        return component;
    }

    private static RegisterResourceRequest.CustomTimeouts.Builder timeouts(ConstructRequest.CustomTimeouts given) {
        return RegisterResourceRequest.CustomTimeouts.newBuilder()
                .setCreate(given.getCreate())
                .setUpdate(given.getUpdate())
                .setDelete(given.getDelete())
                .setRead(given.getRead());
    }

    private static RegisterResourceRequest.ResourceHooksBinding.Builder hooks(
            ConstructRequest.ResourceHooksBinding given) {
        return RegisterResourceRequest.ResourceHooksBinding.newBuilder()
                .addAllBeforeCreate(given.getBeforeCreateList())
                .addAllAfterCreate(given.getAfterCreateList())
                .addAllBeforeUpdate(given.getBeforeUpdateList())
                .addAllAfterUpdate(given.getAfterUpdateList())
                .addAllBeforeDelete(given.getBeforeDeleteList())
                .addAllAfterDelete(given.getAfterDeleteList())
                .addAllOnError(given.getOnErrorList());
    }
}
