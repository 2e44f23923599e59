// This is a separate bundle, so that other commands load neither the cluster package nor the Temporal SDK.
export * from '@ts/cluster';
