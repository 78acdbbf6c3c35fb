import type { GraphQLResolveInfo, GraphQLScalarType, GraphQLScalarTypeConfig } from 'graphql';
import type { Node as NodeSource, Pod as PodSource, Job as JobSource } from '../../../builtins.ts';
import type { GitJob as GitJobSource } from '../../../plugins/gitjob/types.ts';
import type { Run as RunSource } from '../../../plugins/gitjob/runs/run.ts';
import type { NodeResource as NodeResourceSource } from '../schema/resolvers.ts';
import type { Context } from '../context.ts';
export type Maybe<T> = T | null | undefined;
export type InputMaybe<T> = T | null | undefined;
export type Omit<T, K extends keyof T> = Pick<T, Exclude<keyof T, K>>;
export type RequireFields<T, K extends keyof T> = Omit<T, K> & { [P in K]-?: NonNullable<T[P]> };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string; }
  String: { input: string; output: string; }
  Boolean: { input: boolean; output: boolean; }
  Int: { input: number; output: number; }
  Float: { input: number; output: number; }
  DateTime: { input: string; output: string; }
  Int64: { input: number; output: number; }
  IntOrString: { input: string | number; output: string | number; }
  JSON: { input: unknown; output: unknown; }
  Quantity: { input: string | number; output: string | number; }
};

export type AwsElasticBlockStoreVolumeSource = {
  __typename?: 'AWSElasticBlockStoreVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  partition?: Maybe<Scalars['Int']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  volumeID?: Maybe<Scalars['String']['output']>;
};

export type AwsElasticBlockStoreVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  partition?: InputMaybe<Scalars['Int']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  volumeID?: InputMaybe<Scalars['String']['input']>;
};

export type Affinity = {
  __typename?: 'Affinity';
  nodeAffinity?: Maybe<NodeAffinity>;
  podAffinity?: Maybe<PodAffinity>;
  podAntiAffinity?: Maybe<PodAntiAffinity>;
};

export type AffinityInput = {
  nodeAffinity?: InputMaybe<NodeAffinityInput>;
  podAffinity?: InputMaybe<PodAffinityInput>;
  podAntiAffinity?: InputMaybe<PodAntiAffinityInput>;
};

export type AppArmorProfile = {
  __typename?: 'AppArmorProfile';
  localhostProfile?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type AppArmorProfileInput = {
  localhostProfile?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
};

export type AttachedVolume = {
  __typename?: 'AttachedVolume';
  devicePath?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
};

export type AzureDiskVolumeSource = {
  __typename?: 'AzureDiskVolumeSource';
  cachingMode?: Maybe<Scalars['String']['output']>;
  diskName?: Maybe<Scalars['String']['output']>;
  diskURI?: Maybe<Scalars['String']['output']>;
  fsType?: Maybe<Scalars['String']['output']>;
  kind?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
};

export type AzureDiskVolumeSourceInput = {
  cachingMode?: InputMaybe<Scalars['String']['input']>;
  diskName?: InputMaybe<Scalars['String']['input']>;
  diskURI?: InputMaybe<Scalars['String']['input']>;
  fsType?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
};

export type AzureFileVolumeSource = {
  __typename?: 'AzureFileVolumeSource';
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  secretName?: Maybe<Scalars['String']['output']>;
  shareName?: Maybe<Scalars['String']['output']>;
};

export type AzureFileVolumeSourceInput = {
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  secretName?: InputMaybe<Scalars['String']['input']>;
  shareName?: InputMaybe<Scalars['String']['input']>;
};

export type BooleanFilter = {
  eq?: InputMaybe<Scalars['Boolean']['input']>;
  in?: InputMaybe<Array<Scalars['Boolean']['input']>>;
  isNull?: InputMaybe<Scalars['Boolean']['input']>;
  ne?: InputMaybe<Scalars['Boolean']['input']>;
  notIn?: InputMaybe<Array<Scalars['Boolean']['input']>>;
};

export type CsiVolumeSource = {
  __typename?: 'CSIVolumeSource';
  driver?: Maybe<Scalars['String']['output']>;
  fsType?: Maybe<Scalars['String']['output']>;
  nodePublishSecretRef?: Maybe<LocalObjectReference>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  volumeAttributes?: Maybe<Scalars['JSON']['output']>;
};

export type CsiVolumeSourceInput = {
  driver?: InputMaybe<Scalars['String']['input']>;
  fsType?: InputMaybe<Scalars['String']['input']>;
  nodePublishSecretRef?: InputMaybe<LocalObjectReferenceInput>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  volumeAttributes?: InputMaybe<Scalars['JSON']['input']>;
};

export type Capabilities = {
  __typename?: 'Capabilities';
  add?: Maybe<Array<Scalars['String']['output']>>;
  drop?: Maybe<Array<Scalars['String']['output']>>;
};

export type CapabilitiesInput = {
  add?: InputMaybe<Array<Scalars['String']['input']>>;
  drop?: InputMaybe<Array<Scalars['String']['input']>>;
};

export type CephFsVolumeSource = {
  __typename?: 'CephFSVolumeSource';
  monitors?: Maybe<Array<Scalars['String']['output']>>;
  path?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  secretFile?: Maybe<Scalars['String']['output']>;
  secretRef?: Maybe<LocalObjectReference>;
  user?: Maybe<Scalars['String']['output']>;
};

export type CephFsVolumeSourceInput = {
  monitors?: InputMaybe<Array<Scalars['String']['input']>>;
  path?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  secretFile?: InputMaybe<Scalars['String']['input']>;
  secretRef?: InputMaybe<LocalObjectReferenceInput>;
  user?: InputMaybe<Scalars['String']['input']>;
};

export type CinderVolumeSource = {
  __typename?: 'CinderVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  secretRef?: Maybe<LocalObjectReference>;
  volumeID?: Maybe<Scalars['String']['output']>;
};

export type CinderVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  secretRef?: InputMaybe<LocalObjectReferenceInput>;
  volumeID?: InputMaybe<Scalars['String']['input']>;
};

export type ClusterTrustBundleProjection = {
  __typename?: 'ClusterTrustBundleProjection';
  labelSelector?: Maybe<LabelSelector>;
  name?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
  path?: Maybe<Scalars['String']['output']>;
  signerName?: Maybe<Scalars['String']['output']>;
};

export type ClusterTrustBundleProjectionInput = {
  labelSelector?: InputMaybe<LabelSelectorInput>;
  name?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
  path?: InputMaybe<Scalars['String']['input']>;
  signerName?: InputMaybe<Scalars['String']['input']>;
};

export type ConfigMapEnvSource = {
  __typename?: 'ConfigMapEnvSource';
  name?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
};

export type ConfigMapEnvSourceInput = {
  name?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
};

export type ConfigMapKeySelector = {
  __typename?: 'ConfigMapKeySelector';
  key?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
};

export type ConfigMapKeySelectorInput = {
  key?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
};

export type ConfigMapNodeConfigSource = {
  __typename?: 'ConfigMapNodeConfigSource';
  kubeletConfigKey?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  namespace?: Maybe<Scalars['String']['output']>;
  resourceVersion?: Maybe<Scalars['String']['output']>;
  uid?: Maybe<Scalars['String']['output']>;
};

export type ConfigMapProjection = {
  __typename?: 'ConfigMapProjection';
  items?: Maybe<Array<KeyToPath>>;
  name?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
};

export type ConfigMapProjectionInput = {
  items?: InputMaybe<Array<KeyToPathInput>>;
  name?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
};

export type ConfigMapVolumeSource = {
  __typename?: 'ConfigMapVolumeSource';
  defaultMode?: Maybe<Scalars['Int']['output']>;
  items?: Maybe<Array<KeyToPath>>;
  name?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
};

export type ConfigMapVolumeSourceInput = {
  defaultMode?: InputMaybe<Scalars['Int']['input']>;
  items?: InputMaybe<Array<KeyToPathInput>>;
  name?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
};

export type Container = {
  __typename?: 'Container';
  args?: Maybe<Array<Scalars['String']['output']>>;
  command?: Maybe<Array<Scalars['String']['output']>>;
  env?: Maybe<Array<EnvVar>>;
  envFrom?: Maybe<Array<EnvFromSource>>;
  image?: Maybe<Scalars['String']['output']>;
  imagePullPolicy?: Maybe<Scalars['String']['output']>;
  lifecycle?: Maybe<Lifecycle>;
  livenessProbe?: Maybe<Probe>;
  name?: Maybe<Scalars['String']['output']>;
  ports?: Maybe<Array<ContainerPort>>;
  readinessProbe?: Maybe<Probe>;
  resizePolicy?: Maybe<Array<ContainerResizePolicy>>;
  resources?: Maybe<ResourceRequirements>;
  restartPolicy?: Maybe<Scalars['String']['output']>;
  restartPolicyRules?: Maybe<Array<ContainerRestartRule>>;
  securityContext?: Maybe<SecurityContext>;
  startupProbe?: Maybe<Probe>;
  stdin?: Maybe<Scalars['Boolean']['output']>;
  stdinOnce?: Maybe<Scalars['Boolean']['output']>;
  terminationMessagePath?: Maybe<Scalars['String']['output']>;
  terminationMessagePolicy?: Maybe<Scalars['String']['output']>;
  tty?: Maybe<Scalars['Boolean']['output']>;
  volumeDevices?: Maybe<Array<VolumeDevice>>;
  volumeMounts?: Maybe<Array<VolumeMount>>;
  workingDir?: Maybe<Scalars['String']['output']>;
};

export type ContainerExtendedResourceRequest = {
  __typename?: 'ContainerExtendedResourceRequest';
  containerName?: Maybe<Scalars['String']['output']>;
  requestName?: Maybe<Scalars['String']['output']>;
  resourceName?: Maybe<Scalars['String']['output']>;
};

export type ContainerImage = {
  __typename?: 'ContainerImage';
  names?: Maybe<Array<Scalars['String']['output']>>;
  sizeBytes?: Maybe<Scalars['Int64']['output']>;
};

export type ContainerInput = {
  args?: InputMaybe<Array<Scalars['String']['input']>>;
  command?: InputMaybe<Array<Scalars['String']['input']>>;
  env?: InputMaybe<Array<EnvVarInput>>;
  envFrom?: InputMaybe<Array<EnvFromSourceInput>>;
  image?: InputMaybe<Scalars['String']['input']>;
  imagePullPolicy?: InputMaybe<Scalars['String']['input']>;
  lifecycle?: InputMaybe<LifecycleInput>;
  livenessProbe?: InputMaybe<ProbeInput>;
  name?: InputMaybe<Scalars['String']['input']>;
  ports?: InputMaybe<Array<ContainerPortInput>>;
  readinessProbe?: InputMaybe<ProbeInput>;
  resizePolicy?: InputMaybe<Array<ContainerResizePolicyInput>>;
  resources?: InputMaybe<ResourceRequirementsInput>;
  restartPolicy?: InputMaybe<Scalars['String']['input']>;
  restartPolicyRules?: InputMaybe<Array<ContainerRestartRuleInput>>;
  securityContext?: InputMaybe<SecurityContextInput>;
  startupProbe?: InputMaybe<ProbeInput>;
  stdin?: InputMaybe<Scalars['Boolean']['input']>;
  stdinOnce?: InputMaybe<Scalars['Boolean']['input']>;
  terminationMessagePath?: InputMaybe<Scalars['String']['input']>;
  terminationMessagePolicy?: InputMaybe<Scalars['String']['input']>;
  tty?: InputMaybe<Scalars['Boolean']['input']>;
  volumeDevices?: InputMaybe<Array<VolumeDeviceInput>>;
  volumeMounts?: InputMaybe<Array<VolumeMountInput>>;
  workingDir?: InputMaybe<Scalars['String']['input']>;
};

export type ContainerPort = {
  __typename?: 'ContainerPort';
  containerPort?: Maybe<Scalars['Int']['output']>;
  hostIP?: Maybe<Scalars['String']['output']>;
  hostPort?: Maybe<Scalars['Int']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  protocol?: Maybe<Scalars['String']['output']>;
};

export type ContainerPortInput = {
  containerPort?: InputMaybe<Scalars['Int']['input']>;
  hostIP?: InputMaybe<Scalars['String']['input']>;
  hostPort?: InputMaybe<Scalars['Int']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  protocol?: InputMaybe<Scalars['String']['input']>;
};

export type ContainerResizePolicy = {
  __typename?: 'ContainerResizePolicy';
  resourceName?: Maybe<Scalars['String']['output']>;
  restartPolicy?: Maybe<Scalars['String']['output']>;
};

export type ContainerResizePolicyInput = {
  resourceName?: InputMaybe<Scalars['String']['input']>;
  restartPolicy?: InputMaybe<Scalars['String']['input']>;
};

export type ContainerRestartRule = {
  __typename?: 'ContainerRestartRule';
  action?: Maybe<Scalars['String']['output']>;
  exitCodes?: Maybe<ContainerRestartRuleOnExitCodes>;
};

export type ContainerRestartRuleInput = {
  action?: InputMaybe<Scalars['String']['input']>;
  exitCodes?: InputMaybe<ContainerRestartRuleOnExitCodesInput>;
};

export type ContainerRestartRuleOnExitCodes = {
  __typename?: 'ContainerRestartRuleOnExitCodes';
  operator?: Maybe<Scalars['String']['output']>;
  values?: Maybe<Array<Scalars['Int']['output']>>;
};

export type ContainerRestartRuleOnExitCodesInput = {
  operator?: InputMaybe<Scalars['String']['input']>;
  values?: InputMaybe<Array<Scalars['Int']['input']>>;
};

export type ContainerState = {
  __typename?: 'ContainerState';
  running?: Maybe<ContainerStateRunning>;
  terminated?: Maybe<ContainerStateTerminated>;
  waiting?: Maybe<ContainerStateWaiting>;
};

export type ContainerStateRunning = {
  __typename?: 'ContainerStateRunning';
  startedAt?: Maybe<Scalars['DateTime']['output']>;
};

export type ContainerStateTerminated = {
  __typename?: 'ContainerStateTerminated';
  containerID?: Maybe<Scalars['String']['output']>;
  exitCode?: Maybe<Scalars['Int']['output']>;
  finishedAt?: Maybe<Scalars['DateTime']['output']>;
  message?: Maybe<Scalars['String']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  signal?: Maybe<Scalars['Int']['output']>;
  startedAt?: Maybe<Scalars['DateTime']['output']>;
};

export type ContainerStateWaiting = {
  __typename?: 'ContainerStateWaiting';
  message?: Maybe<Scalars['String']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
};

export type ContainerStatus = {
  __typename?: 'ContainerStatus';
  allocatedResources?: Maybe<Scalars['JSON']['output']>;
  allocatedResourcesStatus?: Maybe<Array<ResourceStatus>>;
  containerID?: Maybe<Scalars['String']['output']>;
  image?: Maybe<Scalars['String']['output']>;
  imageID?: Maybe<Scalars['String']['output']>;
  lastState?: Maybe<ContainerState>;
  name?: Maybe<Scalars['String']['output']>;
  ready?: Maybe<Scalars['Boolean']['output']>;
  resources?: Maybe<ResourceRequirements>;
  restartCount?: Maybe<Scalars['Int']['output']>;
  started?: Maybe<Scalars['Boolean']['output']>;
  state?: Maybe<ContainerState>;
  stopSignal?: Maybe<Scalars['String']['output']>;
  user?: Maybe<ContainerUser>;
  volumeMounts?: Maybe<Array<VolumeMountStatus>>;
};

export type ContainerUser = {
  __typename?: 'ContainerUser';
  linux?: Maybe<LinuxContainerUser>;
};

export type CoreResourceClaim = {
  __typename?: 'CoreResourceClaim';
  name?: Maybe<Scalars['String']['output']>;
  request?: Maybe<Scalars['String']['output']>;
};

export type CoreResourceClaimInput = {
  name?: InputMaybe<Scalars['String']['input']>;
  request?: InputMaybe<Scalars['String']['input']>;
};

export type DaemonEndpoint = {
  __typename?: 'DaemonEndpoint';
  Port?: Maybe<Scalars['Int']['output']>;
};

export type DateTimeFilter = {
  eq?: InputMaybe<Scalars['DateTime']['input']>;
  gt?: InputMaybe<Scalars['DateTime']['input']>;
  gte?: InputMaybe<Scalars['DateTime']['input']>;
  in?: InputMaybe<Array<Scalars['DateTime']['input']>>;
  isNull?: InputMaybe<Scalars['Boolean']['input']>;
  lt?: InputMaybe<Scalars['DateTime']['input']>;
  lte?: InputMaybe<Scalars['DateTime']['input']>;
  ne?: InputMaybe<Scalars['DateTime']['input']>;
  notIn?: InputMaybe<Array<Scalars['DateTime']['input']>>;
};

export type DeletedResource = {
  __typename?: 'DeletedResource';
  id: Scalars['ID']['output'];
  name: Scalars['String']['output'];
  namespace?: Maybe<Scalars['String']['output']>;
};

export type DownwardApiProjection = {
  __typename?: 'DownwardAPIProjection';
  items?: Maybe<Array<DownwardApiVolumeFile>>;
};

export type DownwardApiProjectionInput = {
  items?: InputMaybe<Array<DownwardApiVolumeFileInput>>;
};

export type DownwardApiVolumeFile = {
  __typename?: 'DownwardAPIVolumeFile';
  fieldRef?: Maybe<ObjectFieldSelector>;
  mode?: Maybe<Scalars['Int']['output']>;
  path?: Maybe<Scalars['String']['output']>;
  resourceFieldRef?: Maybe<ResourceFieldSelector>;
};

export type DownwardApiVolumeFileInput = {
  fieldRef?: InputMaybe<ObjectFieldSelectorInput>;
  mode?: InputMaybe<Scalars['Int']['input']>;
  path?: InputMaybe<Scalars['String']['input']>;
  resourceFieldRef?: InputMaybe<ResourceFieldSelectorInput>;
};

export type DownwardApiVolumeSource = {
  __typename?: 'DownwardAPIVolumeSource';
  defaultMode?: Maybe<Scalars['Int']['output']>;
  items?: Maybe<Array<DownwardApiVolumeFile>>;
};

export type DownwardApiVolumeSourceInput = {
  defaultMode?: InputMaybe<Scalars['Int']['input']>;
  items?: InputMaybe<Array<DownwardApiVolumeFileInput>>;
};

export type EmptyDirVolumeSource = {
  __typename?: 'EmptyDirVolumeSource';
  medium?: Maybe<Scalars['String']['output']>;
  sizeLimit?: Maybe<Scalars['Quantity']['output']>;
};

export type EmptyDirVolumeSourceInput = {
  medium?: InputMaybe<Scalars['String']['input']>;
  sizeLimit?: InputMaybe<Scalars['Quantity']['input']>;
};

export type EnvFromSource = {
  __typename?: 'EnvFromSource';
  configMapRef?: Maybe<ConfigMapEnvSource>;
  prefix?: Maybe<Scalars['String']['output']>;
  secretRef?: Maybe<SecretEnvSource>;
};

export type EnvFromSourceInput = {
  configMapRef?: InputMaybe<ConfigMapEnvSourceInput>;
  prefix?: InputMaybe<Scalars['String']['input']>;
  secretRef?: InputMaybe<SecretEnvSourceInput>;
};

export type EnvVar = {
  __typename?: 'EnvVar';
  name?: Maybe<Scalars['String']['output']>;
  value?: Maybe<Scalars['String']['output']>;
  valueFrom?: Maybe<EnvVarSource>;
};

export type EnvVarInput = {
  name?: InputMaybe<Scalars['String']['input']>;
  value?: InputMaybe<Scalars['String']['input']>;
  valueFrom?: InputMaybe<EnvVarSourceInput>;
};

export type EnvVarSource = {
  __typename?: 'EnvVarSource';
  configMapKeyRef?: Maybe<ConfigMapKeySelector>;
  fieldRef?: Maybe<ObjectFieldSelector>;
  fileKeyRef?: Maybe<FileKeySelector>;
  resourceFieldRef?: Maybe<ResourceFieldSelector>;
  secretKeyRef?: Maybe<SecretKeySelector>;
};

export type EnvVarSourceInput = {
  configMapKeyRef?: InputMaybe<ConfigMapKeySelectorInput>;
  fieldRef?: InputMaybe<ObjectFieldSelectorInput>;
  fileKeyRef?: InputMaybe<FileKeySelectorInput>;
  resourceFieldRef?: InputMaybe<ResourceFieldSelectorInput>;
  secretKeyRef?: InputMaybe<SecretKeySelectorInput>;
};

export type EphemeralContainer = {
  __typename?: 'EphemeralContainer';
  args?: Maybe<Array<Scalars['String']['output']>>;
  command?: Maybe<Array<Scalars['String']['output']>>;
  env?: Maybe<Array<EnvVar>>;
  envFrom?: Maybe<Array<EnvFromSource>>;
  image?: Maybe<Scalars['String']['output']>;
  imagePullPolicy?: Maybe<Scalars['String']['output']>;
  lifecycle?: Maybe<Lifecycle>;
  livenessProbe?: Maybe<Probe>;
  name?: Maybe<Scalars['String']['output']>;
  ports?: Maybe<Array<ContainerPort>>;
  readinessProbe?: Maybe<Probe>;
  resizePolicy?: Maybe<Array<ContainerResizePolicy>>;
  resources?: Maybe<ResourceRequirements>;
  restartPolicy?: Maybe<Scalars['String']['output']>;
  restartPolicyRules?: Maybe<Array<ContainerRestartRule>>;
  securityContext?: Maybe<SecurityContext>;
  startupProbe?: Maybe<Probe>;
  stdin?: Maybe<Scalars['Boolean']['output']>;
  stdinOnce?: Maybe<Scalars['Boolean']['output']>;
  targetContainerName?: Maybe<Scalars['String']['output']>;
  terminationMessagePath?: Maybe<Scalars['String']['output']>;
  terminationMessagePolicy?: Maybe<Scalars['String']['output']>;
  tty?: Maybe<Scalars['Boolean']['output']>;
  volumeDevices?: Maybe<Array<VolumeDevice>>;
  volumeMounts?: Maybe<Array<VolumeMount>>;
  workingDir?: Maybe<Scalars['String']['output']>;
};

export type EphemeralContainerInput = {
  args?: InputMaybe<Array<Scalars['String']['input']>>;
  command?: InputMaybe<Array<Scalars['String']['input']>>;
  env?: InputMaybe<Array<EnvVarInput>>;
  envFrom?: InputMaybe<Array<EnvFromSourceInput>>;
  image?: InputMaybe<Scalars['String']['input']>;
  imagePullPolicy?: InputMaybe<Scalars['String']['input']>;
  lifecycle?: InputMaybe<LifecycleInput>;
  livenessProbe?: InputMaybe<ProbeInput>;
  name?: InputMaybe<Scalars['String']['input']>;
  ports?: InputMaybe<Array<ContainerPortInput>>;
  readinessProbe?: InputMaybe<ProbeInput>;
  resizePolicy?: InputMaybe<Array<ContainerResizePolicyInput>>;
  resources?: InputMaybe<ResourceRequirementsInput>;
  restartPolicy?: InputMaybe<Scalars['String']['input']>;
  restartPolicyRules?: InputMaybe<Array<ContainerRestartRuleInput>>;
  securityContext?: InputMaybe<SecurityContextInput>;
  startupProbe?: InputMaybe<ProbeInput>;
  stdin?: InputMaybe<Scalars['Boolean']['input']>;
  stdinOnce?: InputMaybe<Scalars['Boolean']['input']>;
  targetContainerName?: InputMaybe<Scalars['String']['input']>;
  terminationMessagePath?: InputMaybe<Scalars['String']['input']>;
  terminationMessagePolicy?: InputMaybe<Scalars['String']['input']>;
  tty?: InputMaybe<Scalars['Boolean']['input']>;
  volumeDevices?: InputMaybe<Array<VolumeDeviceInput>>;
  volumeMounts?: InputMaybe<Array<VolumeMountInput>>;
  workingDir?: InputMaybe<Scalars['String']['input']>;
};

export type EphemeralVolumeSource = {
  __typename?: 'EphemeralVolumeSource';
  volumeClaimTemplate?: Maybe<PersistentVolumeClaimTemplate>;
};

export type EphemeralVolumeSourceInput = {
  volumeClaimTemplate?: InputMaybe<PersistentVolumeClaimTemplateInput>;
};

export type Event = Resource & {
  __typename?: 'Event';
  action?: Maybe<Scalars['String']['output']>;
  apiVersion: Scalars['String']['output'];
  count?: Maybe<Scalars['Int']['output']>;
  createdAt?: Maybe<Scalars['DateTime']['output']>;
  eventTime?: Maybe<Scalars['DateTime']['output']>;
  events?: Maybe<EventConnection>;
  firstTimestamp?: Maybe<Scalars['DateTime']['output']>;
  id: Scalars['ID']['output'];
  involvedObject?: Maybe<ObjectReference>;
  kind: Scalars['String']['output'];
  lastSeen?: Maybe<Scalars['DateTime']['output']>;
  lastTimestamp?: Maybe<Scalars['DateTime']['output']>;
  message?: Maybe<Scalars['String']['output']>;
  metadata: ObjectMeta;
  name: Scalars['String']['output'];
  namespace?: Maybe<Scalars['String']['output']>;
  owners?: Maybe<Array<Resource>>;
  raw?: Maybe<Scalars['JSON']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  related?: Maybe<ObjectReference>;
  reportingComponent?: Maybe<Scalars['String']['output']>;
  reportingInstance?: Maybe<Scalars['String']['output']>;
  series?: Maybe<EventSeries>;
  source?: Maybe<EventSource>;
  type?: Maybe<Scalars['String']['output']>;
};


export type EventEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type EventRawArgs = {
  path?: InputMaybe<Scalars['String']['input']>;
};

export type EventChanges = {
  __typename?: 'EventChanges';
  removed: Array<DeletedResource>;
  reset: Scalars['Boolean']['output'];
  upserted: Array<Event>;
};

export type EventColumn =
  | 'CREATED_AT'
  | 'LAST_SEEN'
  | 'NAME'
  | 'NAMESPACE';

export type EventConnection = {
  __typename?: 'EventConnection';
  edges: Array<EventEdge>;
  groupBy?: Maybe<Array<EventTally>>;
  items: Array<Event>;
  pageInfo: PageInfo;
  sum?: Maybe<Scalars['Float']['output']>;
  totalCount: Scalars['Int']['output'];
};


export type EventConnectionGroupByArgs = {
  field: EventColumn;
};


export type EventConnectionSumArgs = {
  field: EventColumn;
};

export type EventEdge = {
  __typename?: 'EventEdge';
  cursor: Scalars['String']['output'];
  node: Event;
};

export type EventOrderBy = {
  direction?: InputMaybe<SortDirection>;
  field: EventColumn;
};

export type EventSeries = {
  __typename?: 'EventSeries';
  count?: Maybe<Scalars['Int']['output']>;
  lastObservedTime?: Maybe<Scalars['DateTime']['output']>;
};

export type EventSource = {
  __typename?: 'EventSource';
  component?: Maybe<Scalars['String']['output']>;
  host?: Maybe<Scalars['String']['output']>;
};

export type EventTally = {
  __typename?: 'EventTally';
  count: Scalars['Int']['output'];
  sum?: Maybe<Scalars['Float']['output']>;
  value?: Maybe<Scalars['JSON']['output']>;
};


export type EventTallySumArgs = {
  field: EventColumn;
};

export type EventWhere = {
  and?: InputMaybe<Array<EventWhere>>;
  createdAt?: InputMaybe<DateTimeFilter>;
  lastSeen?: InputMaybe<DateTimeFilter>;
  name?: InputMaybe<StringFilter>;
  namespace?: InputMaybe<StringFilter>;
  not?: InputMaybe<EventWhere>;
  or?: InputMaybe<Array<EventWhere>>;
};

export type ExecAction = {
  __typename?: 'ExecAction';
  command?: Maybe<Array<Scalars['String']['output']>>;
};

export type ExecActionInput = {
  command?: InputMaybe<Array<Scalars['String']['input']>>;
};

export type FcVolumeSource = {
  __typename?: 'FCVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  lun?: Maybe<Scalars['Int']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  targetWWNs?: Maybe<Array<Scalars['String']['output']>>;
  wwids?: Maybe<Array<Scalars['String']['output']>>;
};

export type FcVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  lun?: InputMaybe<Scalars['Int']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  targetWWNs?: InputMaybe<Array<Scalars['String']['input']>>;
  wwids?: InputMaybe<Array<Scalars['String']['input']>>;
};

export type FileKeySelector = {
  __typename?: 'FileKeySelector';
  key?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
  path?: Maybe<Scalars['String']['output']>;
  volumeName?: Maybe<Scalars['String']['output']>;
};

export type FileKeySelectorInput = {
  key?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
  path?: InputMaybe<Scalars['String']['input']>;
  volumeName?: InputMaybe<Scalars['String']['input']>;
};

export type FlexVolumeSource = {
  __typename?: 'FlexVolumeSource';
  driver?: Maybe<Scalars['String']['output']>;
  fsType?: Maybe<Scalars['String']['output']>;
  options?: Maybe<Scalars['JSON']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  secretRef?: Maybe<LocalObjectReference>;
};

export type FlexVolumeSourceInput = {
  driver?: InputMaybe<Scalars['String']['input']>;
  fsType?: InputMaybe<Scalars['String']['input']>;
  options?: InputMaybe<Scalars['JSON']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  secretRef?: InputMaybe<LocalObjectReferenceInput>;
};

export type FlockerVolumeSource = {
  __typename?: 'FlockerVolumeSource';
  datasetName?: Maybe<Scalars['String']['output']>;
  datasetUUID?: Maybe<Scalars['String']['output']>;
};

export type FlockerVolumeSourceInput = {
  datasetName?: InputMaybe<Scalars['String']['input']>;
  datasetUUID?: InputMaybe<Scalars['String']['input']>;
};

export type GcePersistentDiskVolumeSource = {
  __typename?: 'GCEPersistentDiskVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  partition?: Maybe<Scalars['Int']['output']>;
  pdName?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
};

export type GcePersistentDiskVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  partition?: InputMaybe<Scalars['Int']['input']>;
  pdName?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
};

export type GrpcAction = {
  __typename?: 'GRPCAction';
  port?: Maybe<Scalars['Int']['output']>;
  service?: Maybe<Scalars['String']['output']>;
};

export type GrpcActionInput = {
  port?: InputMaybe<Scalars['Int']['input']>;
  service?: InputMaybe<Scalars['String']['input']>;
};

export type GitJob = Resource & {
  __typename?: 'GitJob';
  apiVersion: Scalars['String']['output'];
  branch?: Maybe<Scalars['String']['output']>;
  commit?: Maybe<Scalars['String']['output']>;
  createdAt?: Maybe<Scalars['DateTime']['output']>;
  events?: Maybe<EventConnection>;
  finishedAt?: Maybe<Scalars['DateTime']['output']>;
  id: Scalars['ID']['output'];
  jobStatus?: Maybe<Scalars['String']['output']>;
  jobs?: Maybe<JobConnection>;
  kind: Scalars['String']['output'];
  metadata: ObjectMeta;
  name: Scalars['String']['output'];
  namespace?: Maybe<Scalars['String']['output']>;
  owners?: Maybe<Array<Resource>>;
  raw?: Maybe<Scalars['JSON']['output']>;
  repo?: Maybe<Scalars['String']['output']>;
  run?: Maybe<GitJobRun>;
  runPhase?: Maybe<RunPhase>;
  runs?: Maybe<Array<GitJobRun>>;
  spec?: Maybe<GitJobSpec>;
  status?: Maybe<GitJobStatus>;
};


export type GitJobEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type GitJobJobsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<JobOrderBy>>;
  where?: InputMaybe<JobWhere>;
};


export type GitJobRawArgs = {
  path?: InputMaybe<Scalars['String']['input']>;
};


export type GitJobRunArgs = {
  waitSeconds?: InputMaybe<Scalars['Int']['input']>;
};

export type GitJobChanges = {
  __typename?: 'GitJobChanges';
  removed: Array<DeletedResource>;
  reset: Scalars['Boolean']['output'];
  upserted: Array<GitJob>;
};

export type GitJobColumn =
  | 'BRANCH'
  | 'COMMIT'
  | 'CREATED_AT'
  | 'FINISHED_AT'
  | 'JOB_STATUS'
  | 'NAME'
  | 'NAMESPACE'
  | 'REPO'
  | 'RUN_PHASE';

export type GitJobConnection = {
  __typename?: 'GitJobConnection';
  edges: Array<GitJobEdge>;
  groupBy?: Maybe<Array<GitJobTally>>;
  items: Array<GitJob>;
  pageInfo: PageInfo;
  sum?: Maybe<Scalars['Float']['output']>;
  totalCount: Scalars['Int']['output'];
};


export type GitJobConnectionGroupByArgs = {
  field: GitJobColumn;
};


export type GitJobConnectionSumArgs = {
  field: GitJobColumn;
};

export type GitJobEdge = {
  __typename?: 'GitJobEdge';
  cursor: Scalars['String']['output'];
  node: GitJob;
};

export type GitJobInput = {
  apiVersion?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<Scalars['String']['input']>;
  metadata?: InputMaybe<ObjectMetaInput>;
  spec?: InputMaybe<GitJobSpecInput>;
  status?: InputMaybe<Scalars['JSON']['input']>;
};

export type GitJobOrderBy = {
  direction?: InputMaybe<SortDirection>;
  field: GitJobColumn;
};

export type GitJobRun = {
  __typename?: 'GitJobRun';
  commit?: Maybe<Scalars['String']['output']>;
  done: Scalars['Boolean']['output'];
  finishedAt?: Maybe<Scalars['DateTime']['output']>;
  generation: Scalars['Int64']['output'];
  gitJob?: Maybe<GitJob>;
  id: Scalars['ID']['output'];
  job?: Maybe<Job>;
  logs?: Maybe<Scalars['String']['output']>;
  message?: Maybe<Scalars['String']['output']>;
  phase: RunPhase;
  startedAt?: Maybe<Scalars['DateTime']['output']>;
};


export type GitJobRunLogsArgs = {
  container?: InputMaybe<Scalars['String']['input']>;
  tailLines?: InputMaybe<Scalars['Int']['input']>;
};

export type GitJobSpec = {
  __typename?: 'GitJobSpec';
  forceUpdateGeneration?: Maybe<Scalars['Int64']['output']>;
  git?: Maybe<GitJobSpecGit>;
  jobSpec?: Maybe<JobSpec>;
  syncInterval?: Maybe<Scalars['Int64']['output']>;
};

export type GitJobSpecGit = {
  __typename?: 'GitJobSpecGit';
  branch?: Maybe<Scalars['String']['output']>;
  caBundle?: Maybe<Scalars['String']['output']>;
  clientSecretName?: Maybe<Scalars['String']['output']>;
  insecureSkipTLSVerify?: Maybe<Scalars['Boolean']['output']>;
  onTag?: Maybe<Scalars['String']['output']>;
  provider?: Maybe<Scalars['String']['output']>;
  repo?: Maybe<Scalars['String']['output']>;
  revision?: Maybe<Scalars['String']['output']>;
  secret?: Maybe<Scalars['String']['output']>;
};

export type GitJobSpecGitInput = {
  branch?: InputMaybe<Scalars['String']['input']>;
  caBundle?: InputMaybe<Scalars['String']['input']>;
  clientSecretName?: InputMaybe<Scalars['String']['input']>;
  insecureSkipTLSVerify?: InputMaybe<Scalars['Boolean']['input']>;
  onTag?: InputMaybe<Scalars['String']['input']>;
  provider?: InputMaybe<Scalars['String']['input']>;
  repo?: InputMaybe<Scalars['String']['input']>;
  revision?: InputMaybe<Scalars['String']['input']>;
  secret?: InputMaybe<Scalars['String']['input']>;
};

export type GitJobSpecInput = {
  forceUpdateGeneration?: InputMaybe<Scalars['Int64']['input']>;
  git?: InputMaybe<GitJobSpecGitInput>;
  jobSpec?: InputMaybe<JobSpecInput>;
  syncInterval?: InputMaybe<Scalars['Int64']['input']>;
};

export type GitJobStatus = {
  __typename?: 'GitJobStatus';
  commit?: Maybe<Scalars['String']['output']>;
  conditions?: Maybe<Array<GitJobStatusConditions>>;
  event?: Maybe<Scalars['String']['output']>;
  hookId?: Maybe<Scalars['String']['output']>;
  jobStatus?: Maybe<Scalars['String']['output']>;
  lastExecutedCommit?: Maybe<Scalars['String']['output']>;
  lastSyncedTime?: Maybe<Scalars['DateTime']['output']>;
  observedGeneration?: Maybe<Scalars['Int64']['output']>;
  secretToken?: Maybe<Scalars['String']['output']>;
  updateGeneration?: Maybe<Scalars['Int64']['output']>;
};

export type GitJobStatusConditions = {
  __typename?: 'GitJobStatusConditions';
  lastTransitionTime?: Maybe<Scalars['DateTime']['output']>;
  lastUpdateTime?: Maybe<Scalars['DateTime']['output']>;
  message?: Maybe<Scalars['String']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  status?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type GitJobTally = {
  __typename?: 'GitJobTally';
  count: Scalars['Int']['output'];
  sum?: Maybe<Scalars['Float']['output']>;
  value?: Maybe<Scalars['JSON']['output']>;
};


export type GitJobTallySumArgs = {
  field: GitJobColumn;
};

export type GitJobWhere = {
  and?: InputMaybe<Array<GitJobWhere>>;
  branch?: InputMaybe<StringFilter>;
  commit?: InputMaybe<StringFilter>;
  createdAt?: InputMaybe<DateTimeFilter>;
  finishedAt?: InputMaybe<DateTimeFilter>;
  jobStatus?: InputMaybe<StringFilter>;
  name?: InputMaybe<StringFilter>;
  namespace?: InputMaybe<StringFilter>;
  not?: InputMaybe<GitJobWhere>;
  or?: InputMaybe<Array<GitJobWhere>>;
  repo?: InputMaybe<StringFilter>;
  runPhase?: InputMaybe<RunPhaseFilter>;
};

export type GitRepoVolumeSource = {
  __typename?: 'GitRepoVolumeSource';
  directory?: Maybe<Scalars['String']['output']>;
  repository?: Maybe<Scalars['String']['output']>;
  revision?: Maybe<Scalars['String']['output']>;
};

export type GitRepoVolumeSourceInput = {
  directory?: InputMaybe<Scalars['String']['input']>;
  repository?: InputMaybe<Scalars['String']['input']>;
  revision?: InputMaybe<Scalars['String']['input']>;
};

export type GlusterfsVolumeSource = {
  __typename?: 'GlusterfsVolumeSource';
  endpoints?: Maybe<Scalars['String']['output']>;
  path?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
};

export type GlusterfsVolumeSourceInput = {
  endpoints?: InputMaybe<Scalars['String']['input']>;
  path?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
};

export type HttpGetAction = {
  __typename?: 'HTTPGetAction';
  host?: Maybe<Scalars['String']['output']>;
  httpHeaders?: Maybe<Array<HttpHeader>>;
  path?: Maybe<Scalars['String']['output']>;
  port?: Maybe<Scalars['IntOrString']['output']>;
  scheme?: Maybe<Scalars['String']['output']>;
};

export type HttpGetActionInput = {
  host?: InputMaybe<Scalars['String']['input']>;
  httpHeaders?: InputMaybe<Array<HttpHeaderInput>>;
  path?: InputMaybe<Scalars['String']['input']>;
  port?: InputMaybe<Scalars['IntOrString']['input']>;
  scheme?: InputMaybe<Scalars['String']['input']>;
};

export type HttpHeader = {
  __typename?: 'HTTPHeader';
  name?: Maybe<Scalars['String']['output']>;
  value?: Maybe<Scalars['String']['output']>;
};

export type HttpHeaderInput = {
  name?: InputMaybe<Scalars['String']['input']>;
  value?: InputMaybe<Scalars['String']['input']>;
};

export type HostAlias = {
  __typename?: 'HostAlias';
  hostnames?: Maybe<Array<Scalars['String']['output']>>;
  ip?: Maybe<Scalars['String']['output']>;
};

export type HostAliasInput = {
  hostnames?: InputMaybe<Array<Scalars['String']['input']>>;
  ip?: InputMaybe<Scalars['String']['input']>;
};

export type HostIp = {
  __typename?: 'HostIP';
  ip?: Maybe<Scalars['String']['output']>;
};

export type HostPathVolumeSource = {
  __typename?: 'HostPathVolumeSource';
  path?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type HostPathVolumeSourceInput = {
  path?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
};

export type IscsiVolumeSource = {
  __typename?: 'ISCSIVolumeSource';
  chapAuthDiscovery?: Maybe<Scalars['Boolean']['output']>;
  chapAuthSession?: Maybe<Scalars['Boolean']['output']>;
  fsType?: Maybe<Scalars['String']['output']>;
  initiatorName?: Maybe<Scalars['String']['output']>;
  iqn?: Maybe<Scalars['String']['output']>;
  iscsiInterface?: Maybe<Scalars['String']['output']>;
  lun?: Maybe<Scalars['Int']['output']>;
  portals?: Maybe<Array<Scalars['String']['output']>>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  secretRef?: Maybe<LocalObjectReference>;
  targetPortal?: Maybe<Scalars['String']['output']>;
};

export type IscsiVolumeSourceInput = {
  chapAuthDiscovery?: InputMaybe<Scalars['Boolean']['input']>;
  chapAuthSession?: InputMaybe<Scalars['Boolean']['input']>;
  fsType?: InputMaybe<Scalars['String']['input']>;
  initiatorName?: InputMaybe<Scalars['String']['input']>;
  iqn?: InputMaybe<Scalars['String']['input']>;
  iscsiInterface?: InputMaybe<Scalars['String']['input']>;
  lun?: InputMaybe<Scalars['Int']['input']>;
  portals?: InputMaybe<Array<Scalars['String']['input']>>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  secretRef?: InputMaybe<LocalObjectReferenceInput>;
  targetPortal?: InputMaybe<Scalars['String']['input']>;
};

export type ImageVolumeSource = {
  __typename?: 'ImageVolumeSource';
  pullPolicy?: Maybe<Scalars['String']['output']>;
  reference?: Maybe<Scalars['String']['output']>;
};

export type ImageVolumeSourceInput = {
  pullPolicy?: InputMaybe<Scalars['String']['input']>;
  reference?: InputMaybe<Scalars['String']['input']>;
};

export type Job = Resource & {
  __typename?: 'Job';
  apiVersion: Scalars['String']['output'];
  createdAt?: Maybe<Scalars['DateTime']['output']>;
  events?: Maybe<EventConnection>;
  id: Scalars['ID']['output'];
  kind: Scalars['String']['output'];
  metadata: ObjectMeta;
  name: Scalars['String']['output'];
  namespace?: Maybe<Scalars['String']['output']>;
  owners?: Maybe<Array<Resource>>;
  pods?: Maybe<PodConnection>;
  raw?: Maybe<Scalars['JSON']['output']>;
  spec?: Maybe<JobSpec>;
  status?: Maybe<JobStatus>;
  statusText?: Maybe<Scalars['String']['output']>;
};


export type JobEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type JobPodsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<PodOrderBy>>;
  where?: InputMaybe<PodWhere>;
};


export type JobRawArgs = {
  path?: InputMaybe<Scalars['String']['input']>;
};

export type JobChanges = {
  __typename?: 'JobChanges';
  removed: Array<DeletedResource>;
  reset: Scalars['Boolean']['output'];
  upserted: Array<Job>;
};

export type JobColumn =
  | 'CREATED_AT'
  | 'NAME'
  | 'NAMESPACE'
  | 'STATUS_TEXT';

export type JobCondition = {
  __typename?: 'JobCondition';
  lastProbeTime?: Maybe<Scalars['DateTime']['output']>;
  lastTransitionTime?: Maybe<Scalars['DateTime']['output']>;
  message?: Maybe<Scalars['String']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  status?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type JobConnection = {
  __typename?: 'JobConnection';
  edges: Array<JobEdge>;
  groupBy?: Maybe<Array<JobTally>>;
  items: Array<Job>;
  pageInfo: PageInfo;
  sum?: Maybe<Scalars['Float']['output']>;
  totalCount: Scalars['Int']['output'];
};


export type JobConnectionGroupByArgs = {
  field: JobColumn;
};


export type JobConnectionSumArgs = {
  field: JobColumn;
};

export type JobEdge = {
  __typename?: 'JobEdge';
  cursor: Scalars['String']['output'];
  node: Job;
};

export type JobOrderBy = {
  direction?: InputMaybe<SortDirection>;
  field: JobColumn;
};

export type JobSpec = {
  __typename?: 'JobSpec';
  activeDeadlineSeconds?: Maybe<Scalars['Int64']['output']>;
  backoffLimit?: Maybe<Scalars['Int']['output']>;
  backoffLimitPerIndex?: Maybe<Scalars['Int']['output']>;
  completionMode?: Maybe<Scalars['String']['output']>;
  completions?: Maybe<Scalars['Int']['output']>;
  managedBy?: Maybe<Scalars['String']['output']>;
  manualSelector?: Maybe<Scalars['Boolean']['output']>;
  maxFailedIndexes?: Maybe<Scalars['Int']['output']>;
  parallelism?: Maybe<Scalars['Int']['output']>;
  podFailurePolicy?: Maybe<PodFailurePolicy>;
  podReplacementPolicy?: Maybe<Scalars['String']['output']>;
  selector?: Maybe<LabelSelector>;
  successPolicy?: Maybe<SuccessPolicy>;
  suspend?: Maybe<Scalars['Boolean']['output']>;
  template?: Maybe<PodTemplateSpec>;
  ttlSecondsAfterFinished?: Maybe<Scalars['Int']['output']>;
};

export type JobSpecInput = {
  activeDeadlineSeconds?: InputMaybe<Scalars['Int64']['input']>;
  backoffLimit?: InputMaybe<Scalars['Int']['input']>;
  backoffLimitPerIndex?: InputMaybe<Scalars['Int']['input']>;
  completionMode?: InputMaybe<Scalars['String']['input']>;
  completions?: InputMaybe<Scalars['Int']['input']>;
  managedBy?: InputMaybe<Scalars['String']['input']>;
  manualSelector?: InputMaybe<Scalars['Boolean']['input']>;
  maxFailedIndexes?: InputMaybe<Scalars['Int']['input']>;
  parallelism?: InputMaybe<Scalars['Int']['input']>;
  podFailurePolicy?: InputMaybe<PodFailurePolicyInput>;
  podReplacementPolicy?: InputMaybe<Scalars['String']['input']>;
  selector?: InputMaybe<LabelSelectorInput>;
  successPolicy?: InputMaybe<SuccessPolicyInput>;
  suspend?: InputMaybe<Scalars['Boolean']['input']>;
  template?: InputMaybe<PodTemplateSpecInput>;
  ttlSecondsAfterFinished?: InputMaybe<Scalars['Int']['input']>;
};

export type JobStatus = {
  __typename?: 'JobStatus';
  active?: Maybe<Scalars['Int']['output']>;
  completedIndexes?: Maybe<Scalars['String']['output']>;
  completionTime?: Maybe<Scalars['DateTime']['output']>;
  conditions?: Maybe<Array<JobCondition>>;
  failed?: Maybe<Scalars['Int']['output']>;
  failedIndexes?: Maybe<Scalars['String']['output']>;
  ready?: Maybe<Scalars['Int']['output']>;
  startTime?: Maybe<Scalars['DateTime']['output']>;
  succeeded?: Maybe<Scalars['Int']['output']>;
  terminating?: Maybe<Scalars['Int']['output']>;
  uncountedTerminatedPods?: Maybe<UncountedTerminatedPods>;
};

export type JobTally = {
  __typename?: 'JobTally';
  count: Scalars['Int']['output'];
  sum?: Maybe<Scalars['Float']['output']>;
  value?: Maybe<Scalars['JSON']['output']>;
};


export type JobTallySumArgs = {
  field: JobColumn;
};

export type JobWhere = {
  and?: InputMaybe<Array<JobWhere>>;
  createdAt?: InputMaybe<DateTimeFilter>;
  name?: InputMaybe<StringFilter>;
  namespace?: InputMaybe<StringFilter>;
  not?: InputMaybe<JobWhere>;
  or?: InputMaybe<Array<JobWhere>>;
  statusText?: InputMaybe<StringFilter>;
};

export type KeyToPath = {
  __typename?: 'KeyToPath';
  key?: Maybe<Scalars['String']['output']>;
  mode?: Maybe<Scalars['Int']['output']>;
  path?: Maybe<Scalars['String']['output']>;
};

export type KeyToPathInput = {
  key?: InputMaybe<Scalars['String']['input']>;
  mode?: InputMaybe<Scalars['Int']['input']>;
  path?: InputMaybe<Scalars['String']['input']>;
};

export type LabelSelector = {
  __typename?: 'LabelSelector';
  matchExpressions?: Maybe<Array<LabelSelectorRequirement>>;
  matchLabels?: Maybe<Scalars['JSON']['output']>;
};

export type LabelSelectorInput = {
  matchExpressions?: InputMaybe<Array<LabelSelectorRequirementInput>>;
  matchLabels?: InputMaybe<Scalars['JSON']['input']>;
};

export type LabelSelectorRequirement = {
  __typename?: 'LabelSelectorRequirement';
  key?: Maybe<Scalars['String']['output']>;
  operator?: Maybe<Scalars['String']['output']>;
  values?: Maybe<Array<Scalars['String']['output']>>;
};

export type LabelSelectorRequirementInput = {
  key?: InputMaybe<Scalars['String']['input']>;
  operator?: InputMaybe<Scalars['String']['input']>;
  values?: InputMaybe<Array<Scalars['String']['input']>>;
};

export type Lifecycle = {
  __typename?: 'Lifecycle';
  postStart?: Maybe<LifecycleHandler>;
  preStop?: Maybe<LifecycleHandler>;
  stopSignal?: Maybe<Scalars['String']['output']>;
};

export type LifecycleHandler = {
  __typename?: 'LifecycleHandler';
  exec?: Maybe<ExecAction>;
  httpGet?: Maybe<HttpGetAction>;
  sleep?: Maybe<SleepAction>;
  tcpSocket?: Maybe<TcpSocketAction>;
};

export type LifecycleHandlerInput = {
  exec?: InputMaybe<ExecActionInput>;
  httpGet?: InputMaybe<HttpGetActionInput>;
  sleep?: InputMaybe<SleepActionInput>;
  tcpSocket?: InputMaybe<TcpSocketActionInput>;
};

export type LifecycleInput = {
  postStart?: InputMaybe<LifecycleHandlerInput>;
  preStop?: InputMaybe<LifecycleHandlerInput>;
  stopSignal?: InputMaybe<Scalars['String']['input']>;
};

export type LinuxContainerUser = {
  __typename?: 'LinuxContainerUser';
  gid?: Maybe<Scalars['Int64']['output']>;
  supplementalGroups?: Maybe<Array<Scalars['Int64']['output']>>;
  uid?: Maybe<Scalars['Int64']['output']>;
};

export type LocalObjectReference = {
  __typename?: 'LocalObjectReference';
  name?: Maybe<Scalars['String']['output']>;
};

export type LocalObjectReferenceInput = {
  name?: InputMaybe<Scalars['String']['input']>;
};

export type ManagedFieldsEntry = {
  __typename?: 'ManagedFieldsEntry';
  apiVersion?: Maybe<Scalars['String']['output']>;
  fieldsType?: Maybe<Scalars['String']['output']>;
  fieldsV1?: Maybe<Scalars['JSON']['output']>;
  manager?: Maybe<Scalars['String']['output']>;
  operation?: Maybe<Scalars['String']['output']>;
  subresource?: Maybe<Scalars['String']['output']>;
  time?: Maybe<Scalars['DateTime']['output']>;
};

export type ManagedFieldsEntryInput = {
  apiVersion?: InputMaybe<Scalars['String']['input']>;
  fieldsType?: InputMaybe<Scalars['String']['input']>;
  fieldsV1?: InputMaybe<Scalars['JSON']['input']>;
  manager?: InputMaybe<Scalars['String']['input']>;
  operation?: InputMaybe<Scalars['String']['input']>;
  subresource?: InputMaybe<Scalars['String']['input']>;
  time?: InputMaybe<Scalars['DateTime']['input']>;
};

export type Mutation = {
  __typename?: 'Mutation';
  applyGitJob?: Maybe<GitJob>;
  createGitJob?: Maybe<GitJob>;
  deleteGitJob?: Maybe<DeletedResource>;
  patchGitJob?: Maybe<GitJob>;
  triggerGitJob?: Maybe<GitJobRun>;
};


export type MutationApplyGitJobArgs = {
  dryRun?: InputMaybe<Scalars['Boolean']['input']>;
  fieldManager?: InputMaybe<Scalars['String']['input']>;
  force?: InputMaybe<Scalars['Boolean']['input']>;
  input: GitJobInput;
};


export type MutationCreateGitJobArgs = {
  dryRun?: InputMaybe<Scalars['Boolean']['input']>;
  input: GitJobInput;
};


export type MutationDeleteGitJobArgs = {
  dryRun?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type MutationPatchGitJobArgs = {
  dryRun?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
  patch: Scalars['JSON']['input'];
  resourceVersion?: InputMaybe<Scalars['String']['input']>;
};


export type MutationTriggerGitJobArgs = {
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
  waitSeconds?: InputMaybe<Scalars['Int']['input']>;
};

export type NfsVolumeSource = {
  __typename?: 'NFSVolumeSource';
  path?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  server?: Maybe<Scalars['String']['output']>;
};

export type NfsVolumeSourceInput = {
  path?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  server?: InputMaybe<Scalars['String']['input']>;
};

export type Namespace = Resource & {
  __typename?: 'Namespace';
  apiVersion: Scalars['String']['output'];
  createdAt?: Maybe<Scalars['DateTime']['output']>;
  events?: Maybe<EventConnection>;
  id: Scalars['ID']['output'];
  kind: Scalars['String']['output'];
  metadata: ObjectMeta;
  name: Scalars['String']['output'];
  owners?: Maybe<Array<Resource>>;
  raw?: Maybe<Scalars['JSON']['output']>;
  spec?: Maybe<NamespaceSpec>;
  status?: Maybe<NamespaceStatus>;
};


export type NamespaceEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type NamespaceRawArgs = {
  path?: InputMaybe<Scalars['String']['input']>;
};

export type NamespaceChanges = {
  __typename?: 'NamespaceChanges';
  removed: Array<DeletedResource>;
  reset: Scalars['Boolean']['output'];
  upserted: Array<Namespace>;
};

export type NamespaceColumn =
  | 'CREATED_AT'
  | 'NAME';

export type NamespaceCondition = {
  __typename?: 'NamespaceCondition';
  lastTransitionTime?: Maybe<Scalars['DateTime']['output']>;
  message?: Maybe<Scalars['String']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  status?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type NamespaceConnection = {
  __typename?: 'NamespaceConnection';
  edges: Array<NamespaceEdge>;
  groupBy?: Maybe<Array<NamespaceTally>>;
  items: Array<Namespace>;
  pageInfo: PageInfo;
  sum?: Maybe<Scalars['Float']['output']>;
  totalCount: Scalars['Int']['output'];
};


export type NamespaceConnectionGroupByArgs = {
  field: NamespaceColumn;
};


export type NamespaceConnectionSumArgs = {
  field: NamespaceColumn;
};

export type NamespaceEdge = {
  __typename?: 'NamespaceEdge';
  cursor: Scalars['String']['output'];
  node: Namespace;
};

export type NamespaceOrderBy = {
  direction?: InputMaybe<SortDirection>;
  field: NamespaceColumn;
};

export type NamespaceSpec = {
  __typename?: 'NamespaceSpec';
  finalizers?: Maybe<Array<Scalars['String']['output']>>;
};

export type NamespaceStatus = {
  __typename?: 'NamespaceStatus';
  conditions?: Maybe<Array<NamespaceCondition>>;
  phase?: Maybe<Scalars['String']['output']>;
};

export type NamespaceTally = {
  __typename?: 'NamespaceTally';
  count: Scalars['Int']['output'];
  sum?: Maybe<Scalars['Float']['output']>;
  value?: Maybe<Scalars['JSON']['output']>;
};


export type NamespaceTallySumArgs = {
  field: NamespaceColumn;
};

export type NamespaceWhere = {
  and?: InputMaybe<Array<NamespaceWhere>>;
  createdAt?: InputMaybe<DateTimeFilter>;
  name?: InputMaybe<StringFilter>;
  not?: InputMaybe<NamespaceWhere>;
  or?: InputMaybe<Array<NamespaceWhere>>;
};

export type Node = Resource & {
  __typename?: 'Node';
  apiVersion: Scalars['String']['output'];
  cpuAllocatable?: Maybe<Scalars['Float']['output']>;
  cpuCapacity?: Maybe<Scalars['Float']['output']>;
  createdAt?: Maybe<Scalars['DateTime']['output']>;
  events?: Maybe<EventConnection>;
  id: Scalars['ID']['output'];
  instanceType?: Maybe<Scalars['String']['output']>;
  internalIP?: Maybe<Scalars['String']['output']>;
  kind: Scalars['String']['output'];
  kubeletVersion?: Maybe<Scalars['String']['output']>;
  memoryAllocatable?: Maybe<Scalars['Float']['output']>;
  memoryCapacity?: Maybe<Scalars['Float']['output']>;
  metadata: ObjectMeta;
  name: Scalars['String']['output'];
  owners?: Maybe<Array<Resource>>;
  pods?: Maybe<PodConnection>;
  raw?: Maybe<Scalars['JSON']['output']>;
  ready?: Maybe<Scalars['Boolean']['output']>;
  resource?: Maybe<NodeResource>;
  roles?: Maybe<Array<Scalars['String']['output']>>;
  schedulable?: Maybe<Scalars['Boolean']['output']>;
  spec?: Maybe<NodeSpec>;
  status?: Maybe<NodeStatus>;
  statusText?: Maybe<Scalars['String']['output']>;
  zone?: Maybe<Scalars['String']['output']>;
};


export type NodeEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type NodePodsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<PodOrderBy>>;
  where?: InputMaybe<PodWhere>;
};


export type NodeRawArgs = {
  path?: InputMaybe<Scalars['String']['input']>;
};


export type NodeResourceArgs = {
  name: Scalars['String']['input'];
};

export type NodeAddress = {
  __typename?: 'NodeAddress';
  address?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type NodeAffinity = {
  __typename?: 'NodeAffinity';
  preferredDuringSchedulingIgnoredDuringExecution?: Maybe<Array<PreferredSchedulingTerm>>;
  requiredDuringSchedulingIgnoredDuringExecution?: Maybe<NodeSelector>;
};

export type NodeAffinityInput = {
  preferredDuringSchedulingIgnoredDuringExecution?: InputMaybe<Array<PreferredSchedulingTermInput>>;
  requiredDuringSchedulingIgnoredDuringExecution?: InputMaybe<NodeSelectorInput>;
};

export type NodeChanges = {
  __typename?: 'NodeChanges';
  removed: Array<DeletedResource>;
  reset: Scalars['Boolean']['output'];
  upserted: Array<Node>;
};

export type NodeColumn =
  | 'CPU_ALLOCATABLE'
  | 'CPU_CAPACITY'
  | 'CREATED_AT'
  | 'INSTANCE_TYPE'
  | 'INTERNAL_IP'
  | 'KUBELET_VERSION'
  | 'MEMORY_ALLOCATABLE'
  | 'MEMORY_CAPACITY'
  | 'NAME'
  | 'READY'
  | 'ROLES'
  | 'SCHEDULABLE'
  | 'STATUS_TEXT'
  | 'ZONE';

export type NodeCondition = {
  __typename?: 'NodeCondition';
  lastHeartbeatTime?: Maybe<Scalars['DateTime']['output']>;
  lastTransitionTime?: Maybe<Scalars['DateTime']['output']>;
  message?: Maybe<Scalars['String']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  status?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type NodeConfigSource = {
  __typename?: 'NodeConfigSource';
  configMap?: Maybe<ConfigMapNodeConfigSource>;
};

export type NodeConfigStatus = {
  __typename?: 'NodeConfigStatus';
  active?: Maybe<NodeConfigSource>;
  assigned?: Maybe<NodeConfigSource>;
  error?: Maybe<Scalars['String']['output']>;
  lastKnownGood?: Maybe<NodeConfigSource>;
};

export type NodeConnection = {
  __typename?: 'NodeConnection';
  edges: Array<NodeEdge>;
  groupBy?: Maybe<Array<NodeTally>>;
  items: Array<Node>;
  pageInfo: PageInfo;
  sum?: Maybe<Scalars['Float']['output']>;
  totalCount: Scalars['Int']['output'];
};


export type NodeConnectionGroupByArgs = {
  field: NodeColumn;
};


export type NodeConnectionSumArgs = {
  field: NodeColumn;
};

export type NodeDaemonEndpoints = {
  __typename?: 'NodeDaemonEndpoints';
  kubeletEndpoint?: Maybe<DaemonEndpoint>;
};

export type NodeEdge = {
  __typename?: 'NodeEdge';
  cursor: Scalars['String']['output'];
  node: Node;
};

export type NodeFeatures = {
  __typename?: 'NodeFeatures';
  supplementalGroupsPolicy?: Maybe<Scalars['Boolean']['output']>;
};

export type NodeOrderBy = {
  direction?: InputMaybe<SortDirection>;
  field: NodeColumn;
};

export type NodeResource = {
  __typename?: 'NodeResource';
  allocatable?: Maybe<Scalars['Float']['output']>;
  capacity?: Maybe<Scalars['Float']['output']>;
  limits?: Maybe<Scalars['Float']['output']>;
  requested?: Maybe<Scalars['Float']['output']>;
};

export type NodeRuntimeHandler = {
  __typename?: 'NodeRuntimeHandler';
  features?: Maybe<NodeRuntimeHandlerFeatures>;
  name?: Maybe<Scalars['String']['output']>;
};

export type NodeRuntimeHandlerFeatures = {
  __typename?: 'NodeRuntimeHandlerFeatures';
  recursiveReadOnlyMounts?: Maybe<Scalars['Boolean']['output']>;
  userNamespaces?: Maybe<Scalars['Boolean']['output']>;
};

export type NodeSelector = {
  __typename?: 'NodeSelector';
  nodeSelectorTerms?: Maybe<Array<NodeSelectorTerm>>;
};

export type NodeSelectorInput = {
  nodeSelectorTerms?: InputMaybe<Array<NodeSelectorTermInput>>;
};

export type NodeSelectorRequirement = {
  __typename?: 'NodeSelectorRequirement';
  key?: Maybe<Scalars['String']['output']>;
  operator?: Maybe<Scalars['String']['output']>;
  values?: Maybe<Array<Scalars['String']['output']>>;
};

export type NodeSelectorRequirementInput = {
  key?: InputMaybe<Scalars['String']['input']>;
  operator?: InputMaybe<Scalars['String']['input']>;
  values?: InputMaybe<Array<Scalars['String']['input']>>;
};

export type NodeSelectorTerm = {
  __typename?: 'NodeSelectorTerm';
  matchExpressions?: Maybe<Array<NodeSelectorRequirement>>;
  matchFields?: Maybe<Array<NodeSelectorRequirement>>;
};

export type NodeSelectorTermInput = {
  matchExpressions?: InputMaybe<Array<NodeSelectorRequirementInput>>;
  matchFields?: InputMaybe<Array<NodeSelectorRequirementInput>>;
};

export type NodeSpec = {
  __typename?: 'NodeSpec';
  configSource?: Maybe<NodeConfigSource>;
  externalID?: Maybe<Scalars['String']['output']>;
  podCIDR?: Maybe<Scalars['String']['output']>;
  podCIDRs?: Maybe<Array<Scalars['String']['output']>>;
  providerID?: Maybe<Scalars['String']['output']>;
  taints?: Maybe<Array<Taint>>;
  unschedulable?: Maybe<Scalars['Boolean']['output']>;
};

export type NodeStatus = {
  __typename?: 'NodeStatus';
  addresses?: Maybe<Array<NodeAddress>>;
  allocatable?: Maybe<Scalars['JSON']['output']>;
  capacity?: Maybe<Scalars['JSON']['output']>;
  conditions?: Maybe<Array<NodeCondition>>;
  config?: Maybe<NodeConfigStatus>;
  daemonEndpoints?: Maybe<NodeDaemonEndpoints>;
  features?: Maybe<NodeFeatures>;
  images?: Maybe<Array<ContainerImage>>;
  nodeInfo?: Maybe<NodeSystemInfo>;
  phase?: Maybe<Scalars['String']['output']>;
  runtimeHandlers?: Maybe<Array<NodeRuntimeHandler>>;
  volumesAttached?: Maybe<Array<AttachedVolume>>;
  volumesInUse?: Maybe<Array<Scalars['String']['output']>>;
};

export type NodeSwapStatus = {
  __typename?: 'NodeSwapStatus';
  capacity?: Maybe<Scalars['Int64']['output']>;
};

export type NodeSystemInfo = {
  __typename?: 'NodeSystemInfo';
  architecture?: Maybe<Scalars['String']['output']>;
  bootID?: Maybe<Scalars['String']['output']>;
  containerRuntimeVersion?: Maybe<Scalars['String']['output']>;
  kernelVersion?: Maybe<Scalars['String']['output']>;
  kubeProxyVersion?: Maybe<Scalars['String']['output']>;
  kubeletVersion?: Maybe<Scalars['String']['output']>;
  machineID?: Maybe<Scalars['String']['output']>;
  operatingSystem?: Maybe<Scalars['String']['output']>;
  osImage?: Maybe<Scalars['String']['output']>;
  swap?: Maybe<NodeSwapStatus>;
  systemUUID?: Maybe<Scalars['String']['output']>;
};

export type NodeTally = {
  __typename?: 'NodeTally';
  count: Scalars['Int']['output'];
  sum?: Maybe<Scalars['Float']['output']>;
  value?: Maybe<Scalars['JSON']['output']>;
};


export type NodeTallySumArgs = {
  field: NodeColumn;
};

export type NodeWhere = {
  and?: InputMaybe<Array<NodeWhere>>;
  cpuAllocatable?: InputMaybe<NumberFilter>;
  cpuCapacity?: InputMaybe<NumberFilter>;
  createdAt?: InputMaybe<DateTimeFilter>;
  instanceType?: InputMaybe<StringFilter>;
  internalIP?: InputMaybe<StringFilter>;
  kubeletVersion?: InputMaybe<StringFilter>;
  memoryAllocatable?: InputMaybe<NumberFilter>;
  memoryCapacity?: InputMaybe<NumberFilter>;
  name?: InputMaybe<StringFilter>;
  not?: InputMaybe<NodeWhere>;
  or?: InputMaybe<Array<NodeWhere>>;
  ready?: InputMaybe<BooleanFilter>;
  roles?: InputMaybe<StringFilter>;
  schedulable?: InputMaybe<BooleanFilter>;
  statusText?: InputMaybe<StringFilter>;
  zone?: InputMaybe<StringFilter>;
};

export type NumberFilter = {
  eq?: InputMaybe<Scalars['Float']['input']>;
  gt?: InputMaybe<Scalars['Float']['input']>;
  gte?: InputMaybe<Scalars['Float']['input']>;
  in?: InputMaybe<Array<Scalars['Float']['input']>>;
  isNull?: InputMaybe<Scalars['Boolean']['input']>;
  lt?: InputMaybe<Scalars['Float']['input']>;
  lte?: InputMaybe<Scalars['Float']['input']>;
  ne?: InputMaybe<Scalars['Float']['input']>;
  notIn?: InputMaybe<Array<Scalars['Float']['input']>>;
};

export type ObjectFieldSelector = {
  __typename?: 'ObjectFieldSelector';
  apiVersion?: Maybe<Scalars['String']['output']>;
  fieldPath?: Maybe<Scalars['String']['output']>;
};

export type ObjectFieldSelectorInput = {
  apiVersion?: InputMaybe<Scalars['String']['input']>;
  fieldPath?: InputMaybe<Scalars['String']['input']>;
};

export type ObjectMeta = {
  __typename?: 'ObjectMeta';
  annotations?: Maybe<Scalars['JSON']['output']>;
  clusterName?: Maybe<Scalars['String']['output']>;
  creationTimestamp?: Maybe<Scalars['DateTime']['output']>;
  deletionGracePeriodSeconds?: Maybe<Scalars['Int64']['output']>;
  deletionTimestamp?: Maybe<Scalars['DateTime']['output']>;
  finalizers?: Maybe<Array<Scalars['String']['output']>>;
  generateName?: Maybe<Scalars['String']['output']>;
  generation?: Maybe<Scalars['Int64']['output']>;
  labels?: Maybe<Scalars['JSON']['output']>;
  managedFields?: Maybe<Array<ManagedFieldsEntry>>;
  name?: Maybe<Scalars['String']['output']>;
  namespace?: Maybe<Scalars['String']['output']>;
  ownerReferences?: Maybe<Array<OwnerReference>>;
  resourceVersion?: Maybe<Scalars['String']['output']>;
  selfLink?: Maybe<Scalars['String']['output']>;
  uid?: Maybe<Scalars['String']['output']>;
};

export type ObjectMetaInput = {
  annotations?: InputMaybe<Scalars['JSON']['input']>;
  clusterName?: InputMaybe<Scalars['String']['input']>;
  creationTimestamp?: InputMaybe<Scalars['DateTime']['input']>;
  deletionGracePeriodSeconds?: InputMaybe<Scalars['Int64']['input']>;
  deletionTimestamp?: InputMaybe<Scalars['DateTime']['input']>;
  finalizers?: InputMaybe<Array<Scalars['String']['input']>>;
  generateName?: InputMaybe<Scalars['String']['input']>;
  generation?: InputMaybe<Scalars['Int64']['input']>;
  labels?: InputMaybe<Scalars['JSON']['input']>;
  managedFields?: InputMaybe<Array<ManagedFieldsEntryInput>>;
  name?: InputMaybe<Scalars['String']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  ownerReferences?: InputMaybe<Array<OwnerReferenceInput>>;
  resourceVersion?: InputMaybe<Scalars['String']['input']>;
  selfLink?: InputMaybe<Scalars['String']['input']>;
  uid?: InputMaybe<Scalars['String']['input']>;
};

export type ObjectReference = {
  __typename?: 'ObjectReference';
  apiVersion?: Maybe<Scalars['String']['output']>;
  fieldPath?: Maybe<Scalars['String']['output']>;
  kind?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  namespace?: Maybe<Scalars['String']['output']>;
  resourceVersion?: Maybe<Scalars['String']['output']>;
  uid?: Maybe<Scalars['String']['output']>;
};

export type OwnerReference = {
  __typename?: 'OwnerReference';
  apiVersion?: Maybe<Scalars['String']['output']>;
  blockOwnerDeletion?: Maybe<Scalars['Boolean']['output']>;
  controller?: Maybe<Scalars['Boolean']['output']>;
  kind?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  uid?: Maybe<Scalars['String']['output']>;
};

export type OwnerReferenceInput = {
  apiVersion?: InputMaybe<Scalars['String']['input']>;
  blockOwnerDeletion?: InputMaybe<Scalars['Boolean']['input']>;
  controller?: InputMaybe<Scalars['Boolean']['input']>;
  kind?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  uid?: InputMaybe<Scalars['String']['input']>;
};

export type PageInfo = {
  __typename?: 'PageInfo';
  endCursor?: Maybe<Scalars['String']['output']>;
  hasNextPage: Scalars['Boolean']['output'];
};

export type PersistentVolumeClaimSpec = {
  __typename?: 'PersistentVolumeClaimSpec';
  accessModes?: Maybe<Array<Scalars['String']['output']>>;
  dataSource?: Maybe<TypedLocalObjectReference>;
  dataSourceRef?: Maybe<TypedObjectReference>;
  resources?: Maybe<VolumeResourceRequirements>;
  selector?: Maybe<LabelSelector>;
  storageClassName?: Maybe<Scalars['String']['output']>;
  volumeAttributesClassName?: Maybe<Scalars['String']['output']>;
  volumeMode?: Maybe<Scalars['String']['output']>;
  volumeName?: Maybe<Scalars['String']['output']>;
};

export type PersistentVolumeClaimSpecInput = {
  accessModes?: InputMaybe<Array<Scalars['String']['input']>>;
  dataSource?: InputMaybe<TypedLocalObjectReferenceInput>;
  dataSourceRef?: InputMaybe<TypedObjectReferenceInput>;
  resources?: InputMaybe<VolumeResourceRequirementsInput>;
  selector?: InputMaybe<LabelSelectorInput>;
  storageClassName?: InputMaybe<Scalars['String']['input']>;
  volumeAttributesClassName?: InputMaybe<Scalars['String']['input']>;
  volumeMode?: InputMaybe<Scalars['String']['input']>;
  volumeName?: InputMaybe<Scalars['String']['input']>;
};

export type PersistentVolumeClaimTemplate = {
  __typename?: 'PersistentVolumeClaimTemplate';
  metadata?: Maybe<ObjectMeta>;
  spec?: Maybe<PersistentVolumeClaimSpec>;
};

export type PersistentVolumeClaimTemplateInput = {
  metadata?: InputMaybe<ObjectMetaInput>;
  spec?: InputMaybe<PersistentVolumeClaimSpecInput>;
};

export type PersistentVolumeClaimVolumeSource = {
  __typename?: 'PersistentVolumeClaimVolumeSource';
  claimName?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
};

export type PersistentVolumeClaimVolumeSourceInput = {
  claimName?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
};

export type PhotonPersistentDiskVolumeSource = {
  __typename?: 'PhotonPersistentDiskVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  pdID?: Maybe<Scalars['String']['output']>;
};

export type PhotonPersistentDiskVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  pdID?: InputMaybe<Scalars['String']['input']>;
};

export type Pod = Resource & {
  __typename?: 'Pod';
  apiVersion: Scalars['String']['output'];
  createdAt?: Maybe<Scalars['DateTime']['output']>;
  events?: Maybe<EventConnection>;
  id: Scalars['ID']['output'];
  kind: Scalars['String']['output'];
  logs?: Maybe<Scalars['String']['output']>;
  metadata: ObjectMeta;
  name: Scalars['String']['output'];
  namespace?: Maybe<Scalars['String']['output']>;
  node?: Maybe<Node>;
  nodeName?: Maybe<Scalars['String']['output']>;
  owners?: Maybe<Array<Resource>>;
  phase?: Maybe<Scalars['String']['output']>;
  raw?: Maybe<Scalars['JSON']['output']>;
  restarts?: Maybe<Scalars['Int64']['output']>;
  spec?: Maybe<PodSpec>;
  status?: Maybe<PodStatus>;
  statusText?: Maybe<Scalars['String']['output']>;
};


export type PodEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type PodLogsArgs = {
  container?: InputMaybe<Scalars['String']['input']>;
  tailLines?: InputMaybe<Scalars['Int']['input']>;
};


export type PodRawArgs = {
  path?: InputMaybe<Scalars['String']['input']>;
};

export type PodAffinity = {
  __typename?: 'PodAffinity';
  preferredDuringSchedulingIgnoredDuringExecution?: Maybe<Array<WeightedPodAffinityTerm>>;
  requiredDuringSchedulingIgnoredDuringExecution?: Maybe<Array<PodAffinityTerm>>;
};

export type PodAffinityInput = {
  preferredDuringSchedulingIgnoredDuringExecution?: InputMaybe<Array<WeightedPodAffinityTermInput>>;
  requiredDuringSchedulingIgnoredDuringExecution?: InputMaybe<Array<PodAffinityTermInput>>;
};

export type PodAffinityTerm = {
  __typename?: 'PodAffinityTerm';
  labelSelector?: Maybe<LabelSelector>;
  matchLabelKeys?: Maybe<Array<Scalars['String']['output']>>;
  mismatchLabelKeys?: Maybe<Array<Scalars['String']['output']>>;
  namespaceSelector?: Maybe<LabelSelector>;
  namespaces?: Maybe<Array<Scalars['String']['output']>>;
  topologyKey?: Maybe<Scalars['String']['output']>;
};

export type PodAffinityTermInput = {
  labelSelector?: InputMaybe<LabelSelectorInput>;
  matchLabelKeys?: InputMaybe<Array<Scalars['String']['input']>>;
  mismatchLabelKeys?: InputMaybe<Array<Scalars['String']['input']>>;
  namespaceSelector?: InputMaybe<LabelSelectorInput>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  topologyKey?: InputMaybe<Scalars['String']['input']>;
};

export type PodAntiAffinity = {
  __typename?: 'PodAntiAffinity';
  preferredDuringSchedulingIgnoredDuringExecution?: Maybe<Array<WeightedPodAffinityTerm>>;
  requiredDuringSchedulingIgnoredDuringExecution?: Maybe<Array<PodAffinityTerm>>;
};

export type PodAntiAffinityInput = {
  preferredDuringSchedulingIgnoredDuringExecution?: InputMaybe<Array<WeightedPodAffinityTermInput>>;
  requiredDuringSchedulingIgnoredDuringExecution?: InputMaybe<Array<PodAffinityTermInput>>;
};

export type PodCertificateProjection = {
  __typename?: 'PodCertificateProjection';
  certificateChainPath?: Maybe<Scalars['String']['output']>;
  credentialBundlePath?: Maybe<Scalars['String']['output']>;
  keyPath?: Maybe<Scalars['String']['output']>;
  keyType?: Maybe<Scalars['String']['output']>;
  maxExpirationSeconds?: Maybe<Scalars['Int']['output']>;
  signerName?: Maybe<Scalars['String']['output']>;
};

export type PodCertificateProjectionInput = {
  certificateChainPath?: InputMaybe<Scalars['String']['input']>;
  credentialBundlePath?: InputMaybe<Scalars['String']['input']>;
  keyPath?: InputMaybe<Scalars['String']['input']>;
  keyType?: InputMaybe<Scalars['String']['input']>;
  maxExpirationSeconds?: InputMaybe<Scalars['Int']['input']>;
  signerName?: InputMaybe<Scalars['String']['input']>;
};

export type PodChanges = {
  __typename?: 'PodChanges';
  removed: Array<DeletedResource>;
  reset: Scalars['Boolean']['output'];
  upserted: Array<Pod>;
};

export type PodColumn =
  | 'CREATED_AT'
  | 'NAME'
  | 'NAMESPACE'
  | 'NODE_NAME'
  | 'PHASE'
  | 'RESTARTS'
  | 'STATUS_TEXT';

export type PodCondition = {
  __typename?: 'PodCondition';
  lastProbeTime?: Maybe<Scalars['DateTime']['output']>;
  lastTransitionTime?: Maybe<Scalars['DateTime']['output']>;
  message?: Maybe<Scalars['String']['output']>;
  observedGeneration?: Maybe<Scalars['Int64']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  status?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type PodConnection = {
  __typename?: 'PodConnection';
  edges: Array<PodEdge>;
  groupBy?: Maybe<Array<PodTally>>;
  items: Array<Pod>;
  pageInfo: PageInfo;
  sum?: Maybe<Scalars['Float']['output']>;
  totalCount: Scalars['Int']['output'];
};


export type PodConnectionGroupByArgs = {
  field: PodColumn;
};


export type PodConnectionSumArgs = {
  field: PodColumn;
};

export type PodDnsConfig = {
  __typename?: 'PodDNSConfig';
  nameservers?: Maybe<Array<Scalars['String']['output']>>;
  options?: Maybe<Array<PodDnsConfigOption>>;
  searches?: Maybe<Array<Scalars['String']['output']>>;
};

export type PodDnsConfigInput = {
  nameservers?: InputMaybe<Array<Scalars['String']['input']>>;
  options?: InputMaybe<Array<PodDnsConfigOptionInput>>;
  searches?: InputMaybe<Array<Scalars['String']['input']>>;
};

export type PodDnsConfigOption = {
  __typename?: 'PodDNSConfigOption';
  name?: Maybe<Scalars['String']['output']>;
  value?: Maybe<Scalars['String']['output']>;
};

export type PodDnsConfigOptionInput = {
  name?: InputMaybe<Scalars['String']['input']>;
  value?: InputMaybe<Scalars['String']['input']>;
};

export type PodEdge = {
  __typename?: 'PodEdge';
  cursor: Scalars['String']['output'];
  node: Pod;
};

export type PodExtendedResourceClaimStatus = {
  __typename?: 'PodExtendedResourceClaimStatus';
  requestMappings?: Maybe<Array<ContainerExtendedResourceRequest>>;
  resourceClaimName?: Maybe<Scalars['String']['output']>;
};

export type PodFailurePolicy = {
  __typename?: 'PodFailurePolicy';
  rules?: Maybe<Array<PodFailurePolicyRule>>;
};

export type PodFailurePolicyInput = {
  rules?: InputMaybe<Array<PodFailurePolicyRuleInput>>;
};

export type PodFailurePolicyOnExitCodesRequirement = {
  __typename?: 'PodFailurePolicyOnExitCodesRequirement';
  containerName?: Maybe<Scalars['String']['output']>;
  operator?: Maybe<Scalars['String']['output']>;
  values?: Maybe<Array<Scalars['Int']['output']>>;
};

export type PodFailurePolicyOnExitCodesRequirementInput = {
  containerName?: InputMaybe<Scalars['String']['input']>;
  operator?: InputMaybe<Scalars['String']['input']>;
  values?: InputMaybe<Array<Scalars['Int']['input']>>;
};

export type PodFailurePolicyOnPodConditionsPattern = {
  __typename?: 'PodFailurePolicyOnPodConditionsPattern';
  status?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type PodFailurePolicyOnPodConditionsPatternInput = {
  status?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
};

export type PodFailurePolicyRule = {
  __typename?: 'PodFailurePolicyRule';
  action?: Maybe<Scalars['String']['output']>;
  onExitCodes?: Maybe<PodFailurePolicyOnExitCodesRequirement>;
  onPodConditions?: Maybe<Array<PodFailurePolicyOnPodConditionsPattern>>;
};

export type PodFailurePolicyRuleInput = {
  action?: InputMaybe<Scalars['String']['input']>;
  onExitCodes?: InputMaybe<PodFailurePolicyOnExitCodesRequirementInput>;
  onPodConditions?: InputMaybe<Array<PodFailurePolicyOnPodConditionsPatternInput>>;
};

export type PodIp = {
  __typename?: 'PodIP';
  ip?: Maybe<Scalars['String']['output']>;
};

export type PodOs = {
  __typename?: 'PodOS';
  name?: Maybe<Scalars['String']['output']>;
};

export type PodOsInput = {
  name?: InputMaybe<Scalars['String']['input']>;
};

export type PodOrderBy = {
  direction?: InputMaybe<SortDirection>;
  field: PodColumn;
};

export type PodReadinessGate = {
  __typename?: 'PodReadinessGate';
  conditionType?: Maybe<Scalars['String']['output']>;
};

export type PodReadinessGateInput = {
  conditionType?: InputMaybe<Scalars['String']['input']>;
};

export type PodResourceClaim = {
  __typename?: 'PodResourceClaim';
  name?: Maybe<Scalars['String']['output']>;
  resourceClaimName?: Maybe<Scalars['String']['output']>;
  resourceClaimTemplateName?: Maybe<Scalars['String']['output']>;
};

export type PodResourceClaimInput = {
  name?: InputMaybe<Scalars['String']['input']>;
  resourceClaimName?: InputMaybe<Scalars['String']['input']>;
  resourceClaimTemplateName?: InputMaybe<Scalars['String']['input']>;
};

export type PodResourceClaimStatus = {
  __typename?: 'PodResourceClaimStatus';
  name?: Maybe<Scalars['String']['output']>;
  resourceClaimName?: Maybe<Scalars['String']['output']>;
};

export type PodSchedulingGate = {
  __typename?: 'PodSchedulingGate';
  name?: Maybe<Scalars['String']['output']>;
};

export type PodSchedulingGateInput = {
  name?: InputMaybe<Scalars['String']['input']>;
};

export type PodSecurityContext = {
  __typename?: 'PodSecurityContext';
  appArmorProfile?: Maybe<AppArmorProfile>;
  fsGroup?: Maybe<Scalars['Int64']['output']>;
  fsGroupChangePolicy?: Maybe<Scalars['String']['output']>;
  runAsGroup?: Maybe<Scalars['Int64']['output']>;
  runAsNonRoot?: Maybe<Scalars['Boolean']['output']>;
  runAsUser?: Maybe<Scalars['Int64']['output']>;
  seLinuxChangePolicy?: Maybe<Scalars['String']['output']>;
  seLinuxOptions?: Maybe<SeLinuxOptions>;
  seccompProfile?: Maybe<SeccompProfile>;
  supplementalGroups?: Maybe<Array<Scalars['Int64']['output']>>;
  supplementalGroupsPolicy?: Maybe<Scalars['String']['output']>;
  sysctls?: Maybe<Array<Sysctl>>;
  windowsOptions?: Maybe<WindowsSecurityContextOptions>;
};

export type PodSecurityContextInput = {
  appArmorProfile?: InputMaybe<AppArmorProfileInput>;
  fsGroup?: InputMaybe<Scalars['Int64']['input']>;
  fsGroupChangePolicy?: InputMaybe<Scalars['String']['input']>;
  runAsGroup?: InputMaybe<Scalars['Int64']['input']>;
  runAsNonRoot?: InputMaybe<Scalars['Boolean']['input']>;
  runAsUser?: InputMaybe<Scalars['Int64']['input']>;
  seLinuxChangePolicy?: InputMaybe<Scalars['String']['input']>;
  seLinuxOptions?: InputMaybe<SeLinuxOptionsInput>;
  seccompProfile?: InputMaybe<SeccompProfileInput>;
  supplementalGroups?: InputMaybe<Array<Scalars['Int64']['input']>>;
  supplementalGroupsPolicy?: InputMaybe<Scalars['String']['input']>;
  sysctls?: InputMaybe<Array<SysctlInput>>;
  windowsOptions?: InputMaybe<WindowsSecurityContextOptionsInput>;
};

export type PodSpec = {
  __typename?: 'PodSpec';
  activeDeadlineSeconds?: Maybe<Scalars['Int64']['output']>;
  affinity?: Maybe<Affinity>;
  automountServiceAccountToken?: Maybe<Scalars['Boolean']['output']>;
  containers?: Maybe<Array<Container>>;
  dnsConfig?: Maybe<PodDnsConfig>;
  dnsPolicy?: Maybe<Scalars['String']['output']>;
  enableServiceLinks?: Maybe<Scalars['Boolean']['output']>;
  ephemeralContainers?: Maybe<Array<EphemeralContainer>>;
  hostAliases?: Maybe<Array<HostAlias>>;
  hostIPC?: Maybe<Scalars['Boolean']['output']>;
  hostNetwork?: Maybe<Scalars['Boolean']['output']>;
  hostPID?: Maybe<Scalars['Boolean']['output']>;
  hostUsers?: Maybe<Scalars['Boolean']['output']>;
  hostname?: Maybe<Scalars['String']['output']>;
  hostnameOverride?: Maybe<Scalars['String']['output']>;
  imagePullSecrets?: Maybe<Array<LocalObjectReference>>;
  initContainers?: Maybe<Array<Container>>;
  nodeName?: Maybe<Scalars['String']['output']>;
  nodeSelector?: Maybe<Scalars['JSON']['output']>;
  os?: Maybe<PodOs>;
  overhead?: Maybe<Scalars['JSON']['output']>;
  preemptionPolicy?: Maybe<Scalars['String']['output']>;
  priority?: Maybe<Scalars['Int']['output']>;
  priorityClassName?: Maybe<Scalars['String']['output']>;
  readinessGates?: Maybe<Array<PodReadinessGate>>;
  resourceClaims?: Maybe<Array<PodResourceClaim>>;
  resources?: Maybe<ResourceRequirements>;
  restartPolicy?: Maybe<Scalars['String']['output']>;
  runtimeClassName?: Maybe<Scalars['String']['output']>;
  schedulerName?: Maybe<Scalars['String']['output']>;
  schedulingGates?: Maybe<Array<PodSchedulingGate>>;
  securityContext?: Maybe<PodSecurityContext>;
  serviceAccount?: Maybe<Scalars['String']['output']>;
  serviceAccountName?: Maybe<Scalars['String']['output']>;
  setHostnameAsFQDN?: Maybe<Scalars['Boolean']['output']>;
  shareProcessNamespace?: Maybe<Scalars['Boolean']['output']>;
  subdomain?: Maybe<Scalars['String']['output']>;
  terminationGracePeriodSeconds?: Maybe<Scalars['Int64']['output']>;
  tolerations?: Maybe<Array<Toleration>>;
  topologySpreadConstraints?: Maybe<Array<TopologySpreadConstraint>>;
  volumes?: Maybe<Array<Volume>>;
};

export type PodSpecInput = {
  activeDeadlineSeconds?: InputMaybe<Scalars['Int64']['input']>;
  affinity?: InputMaybe<AffinityInput>;
  automountServiceAccountToken?: InputMaybe<Scalars['Boolean']['input']>;
  containers?: InputMaybe<Array<ContainerInput>>;
  dnsConfig?: InputMaybe<PodDnsConfigInput>;
  dnsPolicy?: InputMaybe<Scalars['String']['input']>;
  enableServiceLinks?: InputMaybe<Scalars['Boolean']['input']>;
  ephemeralContainers?: InputMaybe<Array<EphemeralContainerInput>>;
  hostAliases?: InputMaybe<Array<HostAliasInput>>;
  hostIPC?: InputMaybe<Scalars['Boolean']['input']>;
  hostNetwork?: InputMaybe<Scalars['Boolean']['input']>;
  hostPID?: InputMaybe<Scalars['Boolean']['input']>;
  hostUsers?: InputMaybe<Scalars['Boolean']['input']>;
  hostname?: InputMaybe<Scalars['String']['input']>;
  hostnameOverride?: InputMaybe<Scalars['String']['input']>;
  imagePullSecrets?: InputMaybe<Array<LocalObjectReferenceInput>>;
  initContainers?: InputMaybe<Array<ContainerInput>>;
  nodeName?: InputMaybe<Scalars['String']['input']>;
  nodeSelector?: InputMaybe<Scalars['JSON']['input']>;
  os?: InputMaybe<PodOsInput>;
  overhead?: InputMaybe<Scalars['JSON']['input']>;
  preemptionPolicy?: InputMaybe<Scalars['String']['input']>;
  priority?: InputMaybe<Scalars['Int']['input']>;
  priorityClassName?: InputMaybe<Scalars['String']['input']>;
  readinessGates?: InputMaybe<Array<PodReadinessGateInput>>;
  resourceClaims?: InputMaybe<Array<PodResourceClaimInput>>;
  resources?: InputMaybe<ResourceRequirementsInput>;
  restartPolicy?: InputMaybe<Scalars['String']['input']>;
  runtimeClassName?: InputMaybe<Scalars['String']['input']>;
  schedulerName?: InputMaybe<Scalars['String']['input']>;
  schedulingGates?: InputMaybe<Array<PodSchedulingGateInput>>;
  securityContext?: InputMaybe<PodSecurityContextInput>;
  serviceAccount?: InputMaybe<Scalars['String']['input']>;
  serviceAccountName?: InputMaybe<Scalars['String']['input']>;
  setHostnameAsFQDN?: InputMaybe<Scalars['Boolean']['input']>;
  shareProcessNamespace?: InputMaybe<Scalars['Boolean']['input']>;
  subdomain?: InputMaybe<Scalars['String']['input']>;
  terminationGracePeriodSeconds?: InputMaybe<Scalars['Int64']['input']>;
  tolerations?: InputMaybe<Array<TolerationInput>>;
  topologySpreadConstraints?: InputMaybe<Array<TopologySpreadConstraintInput>>;
  volumes?: InputMaybe<Array<VolumeInput>>;
};

export type PodStatus = {
  __typename?: 'PodStatus';
  conditions?: Maybe<Array<PodCondition>>;
  containerStatuses?: Maybe<Array<ContainerStatus>>;
  ephemeralContainerStatuses?: Maybe<Array<ContainerStatus>>;
  extendedResourceClaimStatus?: Maybe<PodExtendedResourceClaimStatus>;
  hostIP?: Maybe<Scalars['String']['output']>;
  hostIPs?: Maybe<Array<HostIp>>;
  initContainerStatuses?: Maybe<Array<ContainerStatus>>;
  message?: Maybe<Scalars['String']['output']>;
  nominatedNodeName?: Maybe<Scalars['String']['output']>;
  observedGeneration?: Maybe<Scalars['Int64']['output']>;
  phase?: Maybe<Scalars['String']['output']>;
  podIP?: Maybe<Scalars['String']['output']>;
  podIPs?: Maybe<Array<PodIp>>;
  qosClass?: Maybe<Scalars['String']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  resize?: Maybe<Scalars['String']['output']>;
  resourceClaimStatuses?: Maybe<Array<PodResourceClaimStatus>>;
  startTime?: Maybe<Scalars['DateTime']['output']>;
};

export type PodTally = {
  __typename?: 'PodTally';
  count: Scalars['Int']['output'];
  sum?: Maybe<Scalars['Float']['output']>;
  value?: Maybe<Scalars['JSON']['output']>;
};


export type PodTallySumArgs = {
  field: PodColumn;
};

export type PodTemplateSpec = {
  __typename?: 'PodTemplateSpec';
  metadata?: Maybe<ObjectMeta>;
  spec?: Maybe<PodSpec>;
};

export type PodTemplateSpecInput = {
  metadata?: InputMaybe<ObjectMetaInput>;
  spec?: InputMaybe<PodSpecInput>;
};

export type PodWhere = {
  and?: InputMaybe<Array<PodWhere>>;
  createdAt?: InputMaybe<DateTimeFilter>;
  name?: InputMaybe<StringFilter>;
  namespace?: InputMaybe<StringFilter>;
  nodeName?: InputMaybe<StringFilter>;
  not?: InputMaybe<PodWhere>;
  or?: InputMaybe<Array<PodWhere>>;
  phase?: InputMaybe<StringFilter>;
  restarts?: InputMaybe<NumberFilter>;
  statusText?: InputMaybe<StringFilter>;
};

export type PortworxVolumeSource = {
  __typename?: 'PortworxVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  volumeID?: Maybe<Scalars['String']['output']>;
};

export type PortworxVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  volumeID?: InputMaybe<Scalars['String']['input']>;
};

export type PreferredSchedulingTerm = {
  __typename?: 'PreferredSchedulingTerm';
  preference?: Maybe<NodeSelectorTerm>;
  weight?: Maybe<Scalars['Int']['output']>;
};

export type PreferredSchedulingTermInput = {
  preference?: InputMaybe<NodeSelectorTermInput>;
  weight?: InputMaybe<Scalars['Int']['input']>;
};

export type Probe = {
  __typename?: 'Probe';
  exec?: Maybe<ExecAction>;
  failureThreshold?: Maybe<Scalars['Int']['output']>;
  grpc?: Maybe<GrpcAction>;
  httpGet?: Maybe<HttpGetAction>;
  initialDelaySeconds?: Maybe<Scalars['Int']['output']>;
  periodSeconds?: Maybe<Scalars['Int']['output']>;
  successThreshold?: Maybe<Scalars['Int']['output']>;
  tcpSocket?: Maybe<TcpSocketAction>;
  terminationGracePeriodSeconds?: Maybe<Scalars['Int64']['output']>;
  timeoutSeconds?: Maybe<Scalars['Int']['output']>;
};

export type ProbeInput = {
  exec?: InputMaybe<ExecActionInput>;
  failureThreshold?: InputMaybe<Scalars['Int']['input']>;
  grpc?: InputMaybe<GrpcActionInput>;
  httpGet?: InputMaybe<HttpGetActionInput>;
  initialDelaySeconds?: InputMaybe<Scalars['Int']['input']>;
  periodSeconds?: InputMaybe<Scalars['Int']['input']>;
  successThreshold?: InputMaybe<Scalars['Int']['input']>;
  tcpSocket?: InputMaybe<TcpSocketActionInput>;
  terminationGracePeriodSeconds?: InputMaybe<Scalars['Int64']['input']>;
  timeoutSeconds?: InputMaybe<Scalars['Int']['input']>;
};

export type ProjectedVolumeSource = {
  __typename?: 'ProjectedVolumeSource';
  defaultMode?: Maybe<Scalars['Int']['output']>;
  sources?: Maybe<Array<VolumeProjection>>;
};

export type ProjectedVolumeSourceInput = {
  defaultMode?: InputMaybe<Scalars['Int']['input']>;
  sources?: InputMaybe<Array<VolumeProjectionInput>>;
};

export type Query = {
  __typename?: 'Query';
  event?: Maybe<Event>;
  events?: Maybe<EventConnection>;
  gitJob?: Maybe<GitJob>;
  gitJobRun?: Maybe<GitJobRun>;
  gitJobs?: Maybe<GitJobConnection>;
  job?: Maybe<Job>;
  jobs?: Maybe<JobConnection>;
  namespace?: Maybe<Namespace>;
  namespaces?: Maybe<NamespaceConnection>;
  node?: Maybe<Node>;
  nodes?: Maybe<NodeConnection>;
  pod?: Maybe<Pod>;
  pods?: Maybe<PodConnection>;
  resources?: Maybe<Array<ResourceInfo>>;
};


export type QueryEventArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type QueryEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type QueryGitJobArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type QueryGitJobRunArgs = {
  id: Scalars['ID']['input'];
  waitSeconds?: InputMaybe<Scalars['Int']['input']>;
};


export type QueryGitJobsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<GitJobOrderBy>>;
  where?: InputMaybe<GitJobWhere>;
};


export type QueryJobArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type QueryJobsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<JobOrderBy>>;
  where?: InputMaybe<JobWhere>;
};


export type QueryNamespaceArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
};


export type QueryNamespacesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<NamespaceOrderBy>>;
  where?: InputMaybe<NamespaceWhere>;
};


export type QueryNodeArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
};


export type QueryNodesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<NodeOrderBy>>;
  where?: InputMaybe<NodeWhere>;
};


export type QueryPodArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type QueryPodsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<PodOrderBy>>;
  where?: InputMaybe<PodWhere>;
};

export type QuobyteVolumeSource = {
  __typename?: 'QuobyteVolumeSource';
  group?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  registry?: Maybe<Scalars['String']['output']>;
  tenant?: Maybe<Scalars['String']['output']>;
  user?: Maybe<Scalars['String']['output']>;
  volume?: Maybe<Scalars['String']['output']>;
};

export type QuobyteVolumeSourceInput = {
  group?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  registry?: InputMaybe<Scalars['String']['input']>;
  tenant?: InputMaybe<Scalars['String']['input']>;
  user?: InputMaybe<Scalars['String']['input']>;
  volume?: InputMaybe<Scalars['String']['input']>;
};

export type RbdVolumeSource = {
  __typename?: 'RBDVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  image?: Maybe<Scalars['String']['output']>;
  keyring?: Maybe<Scalars['String']['output']>;
  monitors?: Maybe<Array<Scalars['String']['output']>>;
  pool?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  secretRef?: Maybe<LocalObjectReference>;
  user?: Maybe<Scalars['String']['output']>;
};

export type RbdVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  image?: InputMaybe<Scalars['String']['input']>;
  keyring?: InputMaybe<Scalars['String']['input']>;
  monitors?: InputMaybe<Array<Scalars['String']['input']>>;
  pool?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  secretRef?: InputMaybe<LocalObjectReferenceInput>;
  user?: InputMaybe<Scalars['String']['input']>;
};

export type Resource = {
  apiVersion: Scalars['String']['output'];
  events?: Maybe<EventConnection>;
  id: Scalars['ID']['output'];
  kind: Scalars['String']['output'];
  metadata: ObjectMeta;
  name: Scalars['String']['output'];
  owners?: Maybe<Array<Resource>>;
  raw?: Maybe<Scalars['JSON']['output']>;
};


export type ResourceEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type ResourceRawArgs = {
  path?: InputMaybe<Scalars['String']['input']>;
};

export type ResourceFieldSelector = {
  __typename?: 'ResourceFieldSelector';
  containerName?: Maybe<Scalars['String']['output']>;
  divisor?: Maybe<Scalars['Quantity']['output']>;
  resource?: Maybe<Scalars['String']['output']>;
};

export type ResourceFieldSelectorInput = {
  containerName?: InputMaybe<Scalars['String']['input']>;
  divisor?: InputMaybe<Scalars['Quantity']['input']>;
  resource?: InputMaybe<Scalars['String']['input']>;
};

export type ResourceHealth = {
  __typename?: 'ResourceHealth';
  health?: Maybe<Scalars['String']['output']>;
  resourceID?: Maybe<Scalars['String']['output']>;
};

export type ResourceInfo = {
  __typename?: 'ResourceInfo';
  columns: Array<Scalars['String']['output']>;
  getField?: Maybe<Scalars['String']['output']>;
  group: Scalars['String']['output'];
  kind?: Maybe<Scalars['String']['output']>;
  listField?: Maybe<Scalars['String']['output']>;
  namespaced?: Maybe<Scalars['Boolean']['output']>;
  plural?: Maybe<Scalars['String']['output']>;
  typeName?: Maybe<Scalars['String']['output']>;
  version: Scalars['String']['output'];
  warnings: Array<Scalars['String']['output']>;
  watchField?: Maybe<Scalars['String']['output']>;
  writable?: Maybe<Scalars['Boolean']['output']>;
};

export type ResourceRequirements = {
  __typename?: 'ResourceRequirements';
  claims?: Maybe<Array<CoreResourceClaim>>;
  limits?: Maybe<Scalars['JSON']['output']>;
  requests?: Maybe<Scalars['JSON']['output']>;
};

export type ResourceRequirementsInput = {
  claims?: InputMaybe<Array<CoreResourceClaimInput>>;
  limits?: InputMaybe<Scalars['JSON']['input']>;
  requests?: InputMaybe<Scalars['JSON']['input']>;
};

export type ResourceStatus = {
  __typename?: 'ResourceStatus';
  name?: Maybe<Scalars['String']['output']>;
  resources?: Maybe<Array<ResourceHealth>>;
};

export type RunPhase =
  | 'FAILED'
  | 'PENDING'
  | 'RUNNING'
  | 'SUCCEEDED'
  | 'SUPERSEDED';

export type RunPhaseFilter = {
  eq?: InputMaybe<RunPhase>;
  in?: InputMaybe<Array<RunPhase>>;
  isNull?: InputMaybe<Scalars['Boolean']['input']>;
  ne?: InputMaybe<RunPhase>;
  notIn?: InputMaybe<Array<RunPhase>>;
};

export type SeLinuxOptions = {
  __typename?: 'SELinuxOptions';
  level?: Maybe<Scalars['String']['output']>;
  role?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
  user?: Maybe<Scalars['String']['output']>;
};

export type SeLinuxOptionsInput = {
  level?: InputMaybe<Scalars['String']['input']>;
  role?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
  user?: InputMaybe<Scalars['String']['input']>;
};

export type ScaleIoVolumeSource = {
  __typename?: 'ScaleIOVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  gateway?: Maybe<Scalars['String']['output']>;
  protectionDomain?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  secretRef?: Maybe<LocalObjectReference>;
  sslEnabled?: Maybe<Scalars['Boolean']['output']>;
  storageMode?: Maybe<Scalars['String']['output']>;
  storagePool?: Maybe<Scalars['String']['output']>;
  system?: Maybe<Scalars['String']['output']>;
  volumeName?: Maybe<Scalars['String']['output']>;
};

export type ScaleIoVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  gateway?: InputMaybe<Scalars['String']['input']>;
  protectionDomain?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  secretRef?: InputMaybe<LocalObjectReferenceInput>;
  sslEnabled?: InputMaybe<Scalars['Boolean']['input']>;
  storageMode?: InputMaybe<Scalars['String']['input']>;
  storagePool?: InputMaybe<Scalars['String']['input']>;
  system?: InputMaybe<Scalars['String']['input']>;
  volumeName?: InputMaybe<Scalars['String']['input']>;
};

export type SeccompProfile = {
  __typename?: 'SeccompProfile';
  localhostProfile?: Maybe<Scalars['String']['output']>;
  type?: Maybe<Scalars['String']['output']>;
};

export type SeccompProfileInput = {
  localhostProfile?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
};

export type SecretEnvSource = {
  __typename?: 'SecretEnvSource';
  name?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
};

export type SecretEnvSourceInput = {
  name?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
};

export type SecretKeySelector = {
  __typename?: 'SecretKeySelector';
  key?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
};

export type SecretKeySelectorInput = {
  key?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
};

export type SecretProjection = {
  __typename?: 'SecretProjection';
  items?: Maybe<Array<KeyToPath>>;
  name?: Maybe<Scalars['String']['output']>;
  optional?: Maybe<Scalars['Boolean']['output']>;
};

export type SecretProjectionInput = {
  items?: InputMaybe<Array<KeyToPathInput>>;
  name?: InputMaybe<Scalars['String']['input']>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
};

export type SecretVolumeSource = {
  __typename?: 'SecretVolumeSource';
  defaultMode?: Maybe<Scalars['Int']['output']>;
  items?: Maybe<Array<KeyToPath>>;
  optional?: Maybe<Scalars['Boolean']['output']>;
  secretName?: Maybe<Scalars['String']['output']>;
};

export type SecretVolumeSourceInput = {
  defaultMode?: InputMaybe<Scalars['Int']['input']>;
  items?: InputMaybe<Array<KeyToPathInput>>;
  optional?: InputMaybe<Scalars['Boolean']['input']>;
  secretName?: InputMaybe<Scalars['String']['input']>;
};

export type SecurityContext = {
  __typename?: 'SecurityContext';
  allowPrivilegeEscalation?: Maybe<Scalars['Boolean']['output']>;
  appArmorProfile?: Maybe<AppArmorProfile>;
  capabilities?: Maybe<Capabilities>;
  privileged?: Maybe<Scalars['Boolean']['output']>;
  procMount?: Maybe<Scalars['String']['output']>;
  readOnlyRootFilesystem?: Maybe<Scalars['Boolean']['output']>;
  runAsGroup?: Maybe<Scalars['Int64']['output']>;
  runAsNonRoot?: Maybe<Scalars['Boolean']['output']>;
  runAsUser?: Maybe<Scalars['Int64']['output']>;
  seLinuxOptions?: Maybe<SeLinuxOptions>;
  seccompProfile?: Maybe<SeccompProfile>;
  windowsOptions?: Maybe<WindowsSecurityContextOptions>;
};

export type SecurityContextInput = {
  allowPrivilegeEscalation?: InputMaybe<Scalars['Boolean']['input']>;
  appArmorProfile?: InputMaybe<AppArmorProfileInput>;
  capabilities?: InputMaybe<CapabilitiesInput>;
  privileged?: InputMaybe<Scalars['Boolean']['input']>;
  procMount?: InputMaybe<Scalars['String']['input']>;
  readOnlyRootFilesystem?: InputMaybe<Scalars['Boolean']['input']>;
  runAsGroup?: InputMaybe<Scalars['Int64']['input']>;
  runAsNonRoot?: InputMaybe<Scalars['Boolean']['input']>;
  runAsUser?: InputMaybe<Scalars['Int64']['input']>;
  seLinuxOptions?: InputMaybe<SeLinuxOptionsInput>;
  seccompProfile?: InputMaybe<SeccompProfileInput>;
  windowsOptions?: InputMaybe<WindowsSecurityContextOptionsInput>;
};

export type ServiceAccountTokenProjection = {
  __typename?: 'ServiceAccountTokenProjection';
  audience?: Maybe<Scalars['String']['output']>;
  expirationSeconds?: Maybe<Scalars['Int64']['output']>;
  path?: Maybe<Scalars['String']['output']>;
};

export type ServiceAccountTokenProjectionInput = {
  audience?: InputMaybe<Scalars['String']['input']>;
  expirationSeconds?: InputMaybe<Scalars['Int64']['input']>;
  path?: InputMaybe<Scalars['String']['input']>;
};

export type SleepAction = {
  __typename?: 'SleepAction';
  seconds?: Maybe<Scalars['Int64']['output']>;
};

export type SleepActionInput = {
  seconds?: InputMaybe<Scalars['Int64']['input']>;
};

export type SortDirection =
  | 'ASC'
  | 'DESC';

export type StorageOsVolumeSource = {
  __typename?: 'StorageOSVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  secretRef?: Maybe<LocalObjectReference>;
  volumeName?: Maybe<Scalars['String']['output']>;
  volumeNamespace?: Maybe<Scalars['String']['output']>;
};

export type StorageOsVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  secretRef?: InputMaybe<LocalObjectReferenceInput>;
  volumeName?: InputMaybe<Scalars['String']['input']>;
  volumeNamespace?: InputMaybe<Scalars['String']['input']>;
};

export type StringFilter = {
  contains?: InputMaybe<Scalars['String']['input']>;
  eq?: InputMaybe<Scalars['String']['input']>;
  in?: InputMaybe<Array<Scalars['String']['input']>>;
  isNull?: InputMaybe<Scalars['Boolean']['input']>;
  ne?: InputMaybe<Scalars['String']['input']>;
  notIn?: InputMaybe<Array<Scalars['String']['input']>>;
  startsWith?: InputMaybe<Scalars['String']['input']>;
};

export type Subscription = {
  __typename?: 'Subscription';
  event?: Maybe<Event>;
  events?: Maybe<EventConnection>;
  gitJob?: Maybe<GitJob>;
  gitJobRun?: Maybe<GitJobRun>;
  gitJobs?: Maybe<GitJobConnection>;
  job?: Maybe<Job>;
  jobs?: Maybe<JobConnection>;
  namespace?: Maybe<Namespace>;
  namespaces?: Maybe<NamespaceConnection>;
  node?: Maybe<Node>;
  nodes?: Maybe<NodeConnection>;
  pod?: Maybe<Pod>;
  pods?: Maybe<PodConnection>;
  resources?: Maybe<Array<ResourceInfo>>;
  watchEvents?: Maybe<EventChanges>;
  watchGitJobs?: Maybe<GitJobChanges>;
  watchJobs?: Maybe<JobChanges>;
  watchNamespaces?: Maybe<NamespaceChanges>;
  watchNodes?: Maybe<NodeChanges>;
  watchPods?: Maybe<PodChanges>;
};


export type SubscriptionEventArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type SubscriptionEventsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<EventOrderBy>>;
  where?: InputMaybe<EventWhere>;
};


export type SubscriptionGitJobArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type SubscriptionGitJobRunArgs = {
  id: Scalars['ID']['input'];
};


export type SubscriptionGitJobsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<GitJobOrderBy>>;
  where?: InputMaybe<GitJobWhere>;
};


export type SubscriptionJobArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type SubscriptionJobsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<JobOrderBy>>;
  where?: InputMaybe<JobWhere>;
};


export type SubscriptionNamespaceArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
};


export type SubscriptionNamespacesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<NamespaceOrderBy>>;
  where?: InputMaybe<NamespaceWhere>;
};


export type SubscriptionNodeArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
};


export type SubscriptionNodesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<NodeOrderBy>>;
  where?: InputMaybe<NodeWhere>;
};


export type SubscriptionPodArgs = {
  live?: InputMaybe<Scalars['Boolean']['input']>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
};


export type SubscriptionPodsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  live?: InputMaybe<Scalars['Boolean']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  orderBy?: InputMaybe<Array<PodOrderBy>>;
  where?: InputMaybe<PodWhere>;
};


export type SubscriptionWatchEventsArgs = {
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  where?: InputMaybe<EventWhere>;
};


export type SubscriptionWatchGitJobsArgs = {
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  where?: InputMaybe<GitJobWhere>;
};


export type SubscriptionWatchJobsArgs = {
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  where?: InputMaybe<JobWhere>;
};


export type SubscriptionWatchNamespacesArgs = {
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  where?: InputMaybe<NamespaceWhere>;
};


export type SubscriptionWatchNodesArgs = {
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  where?: InputMaybe<NodeWhere>;
};


export type SubscriptionWatchPodsArgs = {
  fieldSelector?: InputMaybe<Scalars['String']['input']>;
  labelSelector?: InputMaybe<Scalars['String']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
  namespaces?: InputMaybe<Array<Scalars['String']['input']>>;
  onlyPermitted?: InputMaybe<Scalars['Boolean']['input']>;
  where?: InputMaybe<PodWhere>;
};

export type SuccessPolicy = {
  __typename?: 'SuccessPolicy';
  rules?: Maybe<Array<SuccessPolicyRule>>;
};

export type SuccessPolicyInput = {
  rules?: InputMaybe<Array<SuccessPolicyRuleInput>>;
};

export type SuccessPolicyRule = {
  __typename?: 'SuccessPolicyRule';
  succeededCount?: Maybe<Scalars['Int']['output']>;
  succeededIndexes?: Maybe<Scalars['String']['output']>;
};

export type SuccessPolicyRuleInput = {
  succeededCount?: InputMaybe<Scalars['Int']['input']>;
  succeededIndexes?: InputMaybe<Scalars['String']['input']>;
};

export type Sysctl = {
  __typename?: 'Sysctl';
  name?: Maybe<Scalars['String']['output']>;
  value?: Maybe<Scalars['String']['output']>;
};

export type SysctlInput = {
  name?: InputMaybe<Scalars['String']['input']>;
  value?: InputMaybe<Scalars['String']['input']>;
};

export type TcpSocketAction = {
  __typename?: 'TCPSocketAction';
  host?: Maybe<Scalars['String']['output']>;
  port?: Maybe<Scalars['IntOrString']['output']>;
};

export type TcpSocketActionInput = {
  host?: InputMaybe<Scalars['String']['input']>;
  port?: InputMaybe<Scalars['IntOrString']['input']>;
};

export type Taint = {
  __typename?: 'Taint';
  effect?: Maybe<Scalars['String']['output']>;
  key?: Maybe<Scalars['String']['output']>;
  timeAdded?: Maybe<Scalars['DateTime']['output']>;
  value?: Maybe<Scalars['String']['output']>;
};

export type Toleration = {
  __typename?: 'Toleration';
  effect?: Maybe<Scalars['String']['output']>;
  key?: Maybe<Scalars['String']['output']>;
  operator?: Maybe<Scalars['String']['output']>;
  tolerationSeconds?: Maybe<Scalars['Int64']['output']>;
  value?: Maybe<Scalars['String']['output']>;
};

export type TolerationInput = {
  effect?: InputMaybe<Scalars['String']['input']>;
  key?: InputMaybe<Scalars['String']['input']>;
  operator?: InputMaybe<Scalars['String']['input']>;
  tolerationSeconds?: InputMaybe<Scalars['Int64']['input']>;
  value?: InputMaybe<Scalars['String']['input']>;
};

export type TopologySpreadConstraint = {
  __typename?: 'TopologySpreadConstraint';
  labelSelector?: Maybe<LabelSelector>;
  matchLabelKeys?: Maybe<Array<Scalars['String']['output']>>;
  maxSkew?: Maybe<Scalars['Int']['output']>;
  minDomains?: Maybe<Scalars['Int']['output']>;
  nodeAffinityPolicy?: Maybe<Scalars['String']['output']>;
  nodeTaintsPolicy?: Maybe<Scalars['String']['output']>;
  topologyKey?: Maybe<Scalars['String']['output']>;
  whenUnsatisfiable?: Maybe<Scalars['String']['output']>;
};

export type TopologySpreadConstraintInput = {
  labelSelector?: InputMaybe<LabelSelectorInput>;
  matchLabelKeys?: InputMaybe<Array<Scalars['String']['input']>>;
  maxSkew?: InputMaybe<Scalars['Int']['input']>;
  minDomains?: InputMaybe<Scalars['Int']['input']>;
  nodeAffinityPolicy?: InputMaybe<Scalars['String']['input']>;
  nodeTaintsPolicy?: InputMaybe<Scalars['String']['input']>;
  topologyKey?: InputMaybe<Scalars['String']['input']>;
  whenUnsatisfiable?: InputMaybe<Scalars['String']['input']>;
};

export type TypedLocalObjectReference = {
  __typename?: 'TypedLocalObjectReference';
  apiGroup?: Maybe<Scalars['String']['output']>;
  kind?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
};

export type TypedLocalObjectReferenceInput = {
  apiGroup?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
};

export type TypedObjectReference = {
  __typename?: 'TypedObjectReference';
  apiGroup?: Maybe<Scalars['String']['output']>;
  kind?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  namespace?: Maybe<Scalars['String']['output']>;
};

export type TypedObjectReferenceInput = {
  apiGroup?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  namespace?: InputMaybe<Scalars['String']['input']>;
};

export type UncountedTerminatedPods = {
  __typename?: 'UncountedTerminatedPods';
  failed?: Maybe<Array<Scalars['String']['output']>>;
  succeeded?: Maybe<Array<Scalars['String']['output']>>;
};

export type Volume = {
  __typename?: 'Volume';
  awsElasticBlockStore?: Maybe<AwsElasticBlockStoreVolumeSource>;
  azureDisk?: Maybe<AzureDiskVolumeSource>;
  azureFile?: Maybe<AzureFileVolumeSource>;
  cephfs?: Maybe<CephFsVolumeSource>;
  cinder?: Maybe<CinderVolumeSource>;
  configMap?: Maybe<ConfigMapVolumeSource>;
  csi?: Maybe<CsiVolumeSource>;
  downwardAPI?: Maybe<DownwardApiVolumeSource>;
  emptyDir?: Maybe<EmptyDirVolumeSource>;
  ephemeral?: Maybe<EphemeralVolumeSource>;
  fc?: Maybe<FcVolumeSource>;
  flexVolume?: Maybe<FlexVolumeSource>;
  flocker?: Maybe<FlockerVolumeSource>;
  gcePersistentDisk?: Maybe<GcePersistentDiskVolumeSource>;
  gitRepo?: Maybe<GitRepoVolumeSource>;
  glusterfs?: Maybe<GlusterfsVolumeSource>;
  hostPath?: Maybe<HostPathVolumeSource>;
  image?: Maybe<ImageVolumeSource>;
  iscsi?: Maybe<IscsiVolumeSource>;
  name?: Maybe<Scalars['String']['output']>;
  nfs?: Maybe<NfsVolumeSource>;
  persistentVolumeClaim?: Maybe<PersistentVolumeClaimVolumeSource>;
  photonPersistentDisk?: Maybe<PhotonPersistentDiskVolumeSource>;
  portworxVolume?: Maybe<PortworxVolumeSource>;
  projected?: Maybe<ProjectedVolumeSource>;
  quobyte?: Maybe<QuobyteVolumeSource>;
  rbd?: Maybe<RbdVolumeSource>;
  scaleIO?: Maybe<ScaleIoVolumeSource>;
  secret?: Maybe<SecretVolumeSource>;
  storageos?: Maybe<StorageOsVolumeSource>;
  vsphereVolume?: Maybe<VsphereVirtualDiskVolumeSource>;
};

export type VolumeDevice = {
  __typename?: 'VolumeDevice';
  devicePath?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
};

export type VolumeDeviceInput = {
  devicePath?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
};

export type VolumeInput = {
  awsElasticBlockStore?: InputMaybe<AwsElasticBlockStoreVolumeSourceInput>;
  azureDisk?: InputMaybe<AzureDiskVolumeSourceInput>;
  azureFile?: InputMaybe<AzureFileVolumeSourceInput>;
  cephfs?: InputMaybe<CephFsVolumeSourceInput>;
  cinder?: InputMaybe<CinderVolumeSourceInput>;
  configMap?: InputMaybe<ConfigMapVolumeSourceInput>;
  csi?: InputMaybe<CsiVolumeSourceInput>;
  downwardAPI?: InputMaybe<DownwardApiVolumeSourceInput>;
  emptyDir?: InputMaybe<EmptyDirVolumeSourceInput>;
  ephemeral?: InputMaybe<EphemeralVolumeSourceInput>;
  fc?: InputMaybe<FcVolumeSourceInput>;
  flexVolume?: InputMaybe<FlexVolumeSourceInput>;
  flocker?: InputMaybe<FlockerVolumeSourceInput>;
  gcePersistentDisk?: InputMaybe<GcePersistentDiskVolumeSourceInput>;
  gitRepo?: InputMaybe<GitRepoVolumeSourceInput>;
  glusterfs?: InputMaybe<GlusterfsVolumeSourceInput>;
  hostPath?: InputMaybe<HostPathVolumeSourceInput>;
  image?: InputMaybe<ImageVolumeSourceInput>;
  iscsi?: InputMaybe<IscsiVolumeSourceInput>;
  name?: InputMaybe<Scalars['String']['input']>;
  nfs?: InputMaybe<NfsVolumeSourceInput>;
  persistentVolumeClaim?: InputMaybe<PersistentVolumeClaimVolumeSourceInput>;
  photonPersistentDisk?: InputMaybe<PhotonPersistentDiskVolumeSourceInput>;
  portworxVolume?: InputMaybe<PortworxVolumeSourceInput>;
  projected?: InputMaybe<ProjectedVolumeSourceInput>;
  quobyte?: InputMaybe<QuobyteVolumeSourceInput>;
  rbd?: InputMaybe<RbdVolumeSourceInput>;
  scaleIO?: InputMaybe<ScaleIoVolumeSourceInput>;
  secret?: InputMaybe<SecretVolumeSourceInput>;
  storageos?: InputMaybe<StorageOsVolumeSourceInput>;
  vsphereVolume?: InputMaybe<VsphereVirtualDiskVolumeSourceInput>;
};

export type VolumeMount = {
  __typename?: 'VolumeMount';
  mountPath?: Maybe<Scalars['String']['output']>;
  mountPropagation?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  recursiveReadOnly?: Maybe<Scalars['String']['output']>;
  subPath?: Maybe<Scalars['String']['output']>;
  subPathExpr?: Maybe<Scalars['String']['output']>;
};

export type VolumeMountInput = {
  mountPath?: InputMaybe<Scalars['String']['input']>;
  mountPropagation?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  readOnly?: InputMaybe<Scalars['Boolean']['input']>;
  recursiveReadOnly?: InputMaybe<Scalars['String']['input']>;
  subPath?: InputMaybe<Scalars['String']['input']>;
  subPathExpr?: InputMaybe<Scalars['String']['input']>;
};

export type VolumeMountStatus = {
  __typename?: 'VolumeMountStatus';
  mountPath?: Maybe<Scalars['String']['output']>;
  name?: Maybe<Scalars['String']['output']>;
  readOnly?: Maybe<Scalars['Boolean']['output']>;
  recursiveReadOnly?: Maybe<Scalars['String']['output']>;
};

export type VolumeProjection = {
  __typename?: 'VolumeProjection';
  clusterTrustBundle?: Maybe<ClusterTrustBundleProjection>;
  configMap?: Maybe<ConfigMapProjection>;
  downwardAPI?: Maybe<DownwardApiProjection>;
  podCertificate?: Maybe<PodCertificateProjection>;
  secret?: Maybe<SecretProjection>;
  serviceAccountToken?: Maybe<ServiceAccountTokenProjection>;
};

export type VolumeProjectionInput = {
  clusterTrustBundle?: InputMaybe<ClusterTrustBundleProjectionInput>;
  configMap?: InputMaybe<ConfigMapProjectionInput>;
  downwardAPI?: InputMaybe<DownwardApiProjectionInput>;
  podCertificate?: InputMaybe<PodCertificateProjectionInput>;
  secret?: InputMaybe<SecretProjectionInput>;
  serviceAccountToken?: InputMaybe<ServiceAccountTokenProjectionInput>;
};

export type VolumeResourceRequirements = {
  __typename?: 'VolumeResourceRequirements';
  limits?: Maybe<Scalars['JSON']['output']>;
  requests?: Maybe<Scalars['JSON']['output']>;
};

export type VolumeResourceRequirementsInput = {
  limits?: InputMaybe<Scalars['JSON']['input']>;
  requests?: InputMaybe<Scalars['JSON']['input']>;
};

export type VsphereVirtualDiskVolumeSource = {
  __typename?: 'VsphereVirtualDiskVolumeSource';
  fsType?: Maybe<Scalars['String']['output']>;
  storagePolicyID?: Maybe<Scalars['String']['output']>;
  storagePolicyName?: Maybe<Scalars['String']['output']>;
  volumePath?: Maybe<Scalars['String']['output']>;
};

export type VsphereVirtualDiskVolumeSourceInput = {
  fsType?: InputMaybe<Scalars['String']['input']>;
  storagePolicyID?: InputMaybe<Scalars['String']['input']>;
  storagePolicyName?: InputMaybe<Scalars['String']['input']>;
  volumePath?: InputMaybe<Scalars['String']['input']>;
};

export type WeightedPodAffinityTerm = {
  __typename?: 'WeightedPodAffinityTerm';
  podAffinityTerm?: Maybe<PodAffinityTerm>;
  weight?: Maybe<Scalars['Int']['output']>;
};

export type WeightedPodAffinityTermInput = {
  podAffinityTerm?: InputMaybe<PodAffinityTermInput>;
  weight?: InputMaybe<Scalars['Int']['input']>;
};

export type WindowsSecurityContextOptions = {
  __typename?: 'WindowsSecurityContextOptions';
  gmsaCredentialSpec?: Maybe<Scalars['String']['output']>;
  gmsaCredentialSpecName?: Maybe<Scalars['String']['output']>;
  hostProcess?: Maybe<Scalars['Boolean']['output']>;
  runAsUserName?: Maybe<Scalars['String']['output']>;
};

export type WindowsSecurityContextOptionsInput = {
  gmsaCredentialSpec?: InputMaybe<Scalars['String']['input']>;
  gmsaCredentialSpecName?: InputMaybe<Scalars['String']['input']>;
  hostProcess?: InputMaybe<Scalars['Boolean']['input']>;
  runAsUserName?: InputMaybe<Scalars['String']['input']>;
};



export type ResolverTypeWrapper<T> = Promise<T> | T;


export type ResolverWithResolve<TResult, TParent, TContext, TArgs> = {
  resolve: ResolverFn<TResult, TParent, TContext, TArgs>;
};
export type Resolver<TResult, TParent = Record<PropertyKey, never>, TContext = Record<PropertyKey, never>, TArgs = Record<PropertyKey, never>> = ResolverFn<TResult, TParent, TContext, TArgs> | ResolverWithResolve<TResult, TParent, TContext, TArgs>;

export type ResolverFn<TResult, TParent, TContext, TArgs> = (
  parent: TParent,
  args: TArgs,
  context: TContext,
  info: GraphQLResolveInfo
) => Promise<TResult> | TResult;

export type SubscriptionSubscribeFn<TResult, TParent, TContext, TArgs> = (
  parent: TParent,
  args: TArgs,
  context: TContext,
  info: GraphQLResolveInfo
) => AsyncIterable<TResult> | Promise<AsyncIterable<TResult>>;

export type SubscriptionResolveFn<TResult, TParent, TContext, TArgs> = (
  parent: TParent,
  args: TArgs,
  context: TContext,
  info: GraphQLResolveInfo
) => TResult | Promise<TResult>;

export interface SubscriptionSubscriberObject<TResult, TKey extends string, TParent, TContext, TArgs> {
  subscribe: SubscriptionSubscribeFn<{ [key in TKey]: TResult }, TParent, TContext, TArgs>;
  resolve?: SubscriptionResolveFn<TResult, { [key in TKey]: TResult }, TContext, TArgs>;
}

export interface SubscriptionResolverObject<TResult, TParent, TContext, TArgs> {
  subscribe: SubscriptionSubscribeFn<any, TParent, TContext, TArgs>;
  resolve: SubscriptionResolveFn<TResult, any, TContext, TArgs>;
}

export type SubscriptionObject<TResult, TKey extends string, TParent, TContext, TArgs> =
  | SubscriptionSubscriberObject<TResult, TKey, TParent, TContext, TArgs>
  | SubscriptionResolverObject<TResult, TParent, TContext, TArgs>;

export type SubscriptionResolver<TResult, TKey extends string, TParent = Record<PropertyKey, never>, TContext = Record<PropertyKey, never>, TArgs = Record<PropertyKey, never>> =
  | ((...args: any[]) => SubscriptionObject<TResult, TKey, TParent, TContext, TArgs>)
  | SubscriptionObject<TResult, TKey, TParent, TContext, TArgs>;

export type TypeResolveFn<TTypes, TParent = Record<PropertyKey, never>, TContext = Record<PropertyKey, never>> = (
  parent: TParent,
  context: TContext,
  info: GraphQLResolveInfo
) => Maybe<TTypes> | Promise<Maybe<TTypes>>;

export type IsTypeOfResolverFn<T = Record<PropertyKey, never>, TContext = Record<PropertyKey, never>> = (obj: T, context: TContext, info: GraphQLResolveInfo) => boolean | Promise<boolean>;

export type NextResolverFn<T> = () => Promise<T>;

export type DirectiveResolverFn<TResult = Record<PropertyKey, never>, TParent = Record<PropertyKey, never>, TContext = Record<PropertyKey, never>, TArgs = Record<PropertyKey, never>> = (
  next: NextResolverFn<TResult>,
  parent: TParent,
  args: TArgs,
  context: TContext,
  info: GraphQLResolveInfo
) => TResult | Promise<TResult>;




/** Mapping of interface types */
export type ResolversInterfaceTypes<_RefType extends Record<string, unknown>> = {
  Resource:
    | ( Omit<Event, 'events' | 'involvedObject' | 'owners' | 'related'> & { events?: Maybe<_RefType['EventConnection']>, involvedObject?: Maybe<_RefType['ObjectReference']>, owners?: Maybe<Array<_RefType['Resource']>>, related?: Maybe<_RefType['ObjectReference']> } )
    | ( GitJobSource )
    | ( JobSource )
    | ( Omit<Namespace, 'events' | 'owners'> & { events?: Maybe<_RefType['EventConnection']>, owners?: Maybe<Array<_RefType['Resource']>> } )
    | ( NodeSource )
    | ( PodSource )
  ;
};

/** Mapping between all available schema types and the resolvers types */
export type ResolversTypes = {
  AWSElasticBlockStoreVolumeSource: ResolverTypeWrapper<AwsElasticBlockStoreVolumeSource>;
  AWSElasticBlockStoreVolumeSourceInput: AwsElasticBlockStoreVolumeSourceInput;
  Affinity: ResolverTypeWrapper<Affinity>;
  AffinityInput: AffinityInput;
  AppArmorProfile: ResolverTypeWrapper<AppArmorProfile>;
  AppArmorProfileInput: AppArmorProfileInput;
  AttachedVolume: ResolverTypeWrapper<AttachedVolume>;
  AzureDiskVolumeSource: ResolverTypeWrapper<AzureDiskVolumeSource>;
  AzureDiskVolumeSourceInput: AzureDiskVolumeSourceInput;
  AzureFileVolumeSource: ResolverTypeWrapper<AzureFileVolumeSource>;
  AzureFileVolumeSourceInput: AzureFileVolumeSourceInput;
  Boolean: ResolverTypeWrapper<Scalars['Boolean']['output']>;
  BooleanFilter: BooleanFilter;
  CSIVolumeSource: ResolverTypeWrapper<CsiVolumeSource>;
  CSIVolumeSourceInput: CsiVolumeSourceInput;
  Capabilities: ResolverTypeWrapper<Capabilities>;
  CapabilitiesInput: CapabilitiesInput;
  CephFSVolumeSource: ResolverTypeWrapper<CephFsVolumeSource>;
  CephFSVolumeSourceInput: CephFsVolumeSourceInput;
  CinderVolumeSource: ResolverTypeWrapper<CinderVolumeSource>;
  CinderVolumeSourceInput: CinderVolumeSourceInput;
  ClusterTrustBundleProjection: ResolverTypeWrapper<ClusterTrustBundleProjection>;
  ClusterTrustBundleProjectionInput: ClusterTrustBundleProjectionInput;
  ConfigMapEnvSource: ResolverTypeWrapper<ConfigMapEnvSource>;
  ConfigMapEnvSourceInput: ConfigMapEnvSourceInput;
  ConfigMapKeySelector: ResolverTypeWrapper<ConfigMapKeySelector>;
  ConfigMapKeySelectorInput: ConfigMapKeySelectorInput;
  ConfigMapNodeConfigSource: ResolverTypeWrapper<ConfigMapNodeConfigSource>;
  ConfigMapProjection: ResolverTypeWrapper<ConfigMapProjection>;
  ConfigMapProjectionInput: ConfigMapProjectionInput;
  ConfigMapVolumeSource: ResolverTypeWrapper<ConfigMapVolumeSource>;
  ConfigMapVolumeSourceInput: ConfigMapVolumeSourceInput;
  Container: ResolverTypeWrapper<Container>;
  ContainerExtendedResourceRequest: ResolverTypeWrapper<ContainerExtendedResourceRequest>;
  ContainerImage: ResolverTypeWrapper<ContainerImage>;
  ContainerInput: ContainerInput;
  ContainerPort: ResolverTypeWrapper<ContainerPort>;
  ContainerPortInput: ContainerPortInput;
  ContainerResizePolicy: ResolverTypeWrapper<ContainerResizePolicy>;
  ContainerResizePolicyInput: ContainerResizePolicyInput;
  ContainerRestartRule: ResolverTypeWrapper<ContainerRestartRule>;
  ContainerRestartRuleInput: ContainerRestartRuleInput;
  ContainerRestartRuleOnExitCodes: ResolverTypeWrapper<ContainerRestartRuleOnExitCodes>;
  ContainerRestartRuleOnExitCodesInput: ContainerRestartRuleOnExitCodesInput;
  ContainerState: ResolverTypeWrapper<ContainerState>;
  ContainerStateRunning: ResolverTypeWrapper<ContainerStateRunning>;
  ContainerStateTerminated: ResolverTypeWrapper<ContainerStateTerminated>;
  ContainerStateWaiting: ResolverTypeWrapper<ContainerStateWaiting>;
  ContainerStatus: ResolverTypeWrapper<ContainerStatus>;
  ContainerUser: ResolverTypeWrapper<ContainerUser>;
  CoreResourceClaim: ResolverTypeWrapper<CoreResourceClaim>;
  CoreResourceClaimInput: CoreResourceClaimInput;
  DaemonEndpoint: ResolverTypeWrapper<DaemonEndpoint>;
  DateTime: ResolverTypeWrapper<Scalars['DateTime']['output']>;
  DateTimeFilter: DateTimeFilter;
  DeletedResource: ResolverTypeWrapper<DeletedResource>;
  DownwardAPIProjection: ResolverTypeWrapper<DownwardApiProjection>;
  DownwardAPIProjectionInput: DownwardApiProjectionInput;
  DownwardAPIVolumeFile: ResolverTypeWrapper<DownwardApiVolumeFile>;
  DownwardAPIVolumeFileInput: DownwardApiVolumeFileInput;
  DownwardAPIVolumeSource: ResolverTypeWrapper<DownwardApiVolumeSource>;
  DownwardAPIVolumeSourceInput: DownwardApiVolumeSourceInput;
  EmptyDirVolumeSource: ResolverTypeWrapper<EmptyDirVolumeSource>;
  EmptyDirVolumeSourceInput: EmptyDirVolumeSourceInput;
  EnvFromSource: ResolverTypeWrapper<EnvFromSource>;
  EnvFromSourceInput: EnvFromSourceInput;
  EnvVar: ResolverTypeWrapper<EnvVar>;
  EnvVarInput: EnvVarInput;
  EnvVarSource: ResolverTypeWrapper<EnvVarSource>;
  EnvVarSourceInput: EnvVarSourceInput;
  EphemeralContainer: ResolverTypeWrapper<EphemeralContainer>;
  EphemeralContainerInput: EphemeralContainerInput;
  EphemeralVolumeSource: ResolverTypeWrapper<EphemeralVolumeSource>;
  EphemeralVolumeSourceInput: EphemeralVolumeSourceInput;
  Event: ResolverTypeWrapper<Omit<Event, 'events' | 'involvedObject' | 'owners' | 'related'> & { events?: Maybe<ResolversTypes['EventConnection']>, involvedObject?: Maybe<ResolversTypes['ObjectReference']>, owners?: Maybe<Array<ResolversTypes['Resource']>>, related?: Maybe<ResolversTypes['ObjectReference']> }>;
  EventChanges: ResolverTypeWrapper<Omit<EventChanges, 'upserted'> & { upserted: Array<ResolversTypes['Event']> }>;
  EventColumn: EventColumn;
  EventConnection: ResolverTypeWrapper<Omit<EventConnection, 'edges' | 'items'> & { edges: Array<ResolversTypes['EventEdge']>, items: Array<ResolversTypes['Event']> }>;
  EventEdge: ResolverTypeWrapper<Omit<EventEdge, 'node'> & { node: ResolversTypes['Event'] }>;
  EventOrderBy: EventOrderBy;
  EventSeries: ResolverTypeWrapper<EventSeries>;
  EventSource: ResolverTypeWrapper<EventSource>;
  EventTally: ResolverTypeWrapper<EventTally>;
  EventWhere: EventWhere;
  ExecAction: ResolverTypeWrapper<ExecAction>;
  ExecActionInput: ExecActionInput;
  FCVolumeSource: ResolverTypeWrapper<FcVolumeSource>;
  FCVolumeSourceInput: FcVolumeSourceInput;
  FileKeySelector: ResolverTypeWrapper<FileKeySelector>;
  FileKeySelectorInput: FileKeySelectorInput;
  FlexVolumeSource: ResolverTypeWrapper<FlexVolumeSource>;
  FlexVolumeSourceInput: FlexVolumeSourceInput;
  Float: ResolverTypeWrapper<Scalars['Float']['output']>;
  FlockerVolumeSource: ResolverTypeWrapper<FlockerVolumeSource>;
  FlockerVolumeSourceInput: FlockerVolumeSourceInput;
  GCEPersistentDiskVolumeSource: ResolverTypeWrapper<GcePersistentDiskVolumeSource>;
  GCEPersistentDiskVolumeSourceInput: GcePersistentDiskVolumeSourceInput;
  GRPCAction: ResolverTypeWrapper<GrpcAction>;
  GRPCActionInput: GrpcActionInput;
  GitJob: ResolverTypeWrapper<GitJobSource>;
  GitJobChanges: ResolverTypeWrapper<Omit<GitJobChanges, 'upserted'> & { upserted: Array<ResolversTypes['GitJob']> }>;
  GitJobColumn: GitJobColumn;
  GitJobConnection: ResolverTypeWrapper<Omit<GitJobConnection, 'edges' | 'items'> & { edges: Array<ResolversTypes['GitJobEdge']>, items: Array<ResolversTypes['GitJob']> }>;
  GitJobEdge: ResolverTypeWrapper<Omit<GitJobEdge, 'node'> & { node: ResolversTypes['GitJob'] }>;
  GitJobInput: GitJobInput;
  GitJobOrderBy: GitJobOrderBy;
  GitJobRun: ResolverTypeWrapper<RunSource>;
  GitJobSpec: ResolverTypeWrapper<GitJobSpec>;
  GitJobSpecGit: ResolverTypeWrapper<GitJobSpecGit>;
  GitJobSpecGitInput: GitJobSpecGitInput;
  GitJobSpecInput: GitJobSpecInput;
  GitJobStatus: ResolverTypeWrapper<GitJobStatus>;
  GitJobStatusConditions: ResolverTypeWrapper<GitJobStatusConditions>;
  GitJobTally: ResolverTypeWrapper<GitJobTally>;
  GitJobWhere: GitJobWhere;
  GitRepoVolumeSource: ResolverTypeWrapper<GitRepoVolumeSource>;
  GitRepoVolumeSourceInput: GitRepoVolumeSourceInput;
  GlusterfsVolumeSource: ResolverTypeWrapper<GlusterfsVolumeSource>;
  GlusterfsVolumeSourceInput: GlusterfsVolumeSourceInput;
  HTTPGetAction: ResolverTypeWrapper<HttpGetAction>;
  HTTPGetActionInput: HttpGetActionInput;
  HTTPHeader: ResolverTypeWrapper<HttpHeader>;
  HTTPHeaderInput: HttpHeaderInput;
  HostAlias: ResolverTypeWrapper<HostAlias>;
  HostAliasInput: HostAliasInput;
  HostIP: ResolverTypeWrapper<HostIp>;
  HostPathVolumeSource: ResolverTypeWrapper<HostPathVolumeSource>;
  HostPathVolumeSourceInput: HostPathVolumeSourceInput;
  ID: ResolverTypeWrapper<Scalars['ID']['output']>;
  ISCSIVolumeSource: ResolverTypeWrapper<IscsiVolumeSource>;
  ISCSIVolumeSourceInput: IscsiVolumeSourceInput;
  ImageVolumeSource: ResolverTypeWrapper<ImageVolumeSource>;
  ImageVolumeSourceInput: ImageVolumeSourceInput;
  Int: ResolverTypeWrapper<Scalars['Int']['output']>;
  Int64: ResolverTypeWrapper<Scalars['Int64']['output']>;
  IntOrString: ResolverTypeWrapper<Scalars['IntOrString']['output']>;
  JSON: ResolverTypeWrapper<Scalars['JSON']['output']>;
  Job: ResolverTypeWrapper<JobSource>;
  JobChanges: ResolverTypeWrapper<Omit<JobChanges, 'upserted'> & { upserted: Array<ResolversTypes['Job']> }>;
  JobColumn: JobColumn;
  JobCondition: ResolverTypeWrapper<JobCondition>;
  JobConnection: ResolverTypeWrapper<Omit<JobConnection, 'edges' | 'items'> & { edges: Array<ResolversTypes['JobEdge']>, items: Array<ResolversTypes['Job']> }>;
  JobEdge: ResolverTypeWrapper<Omit<JobEdge, 'node'> & { node: ResolversTypes['Job'] }>;
  JobOrderBy: JobOrderBy;
  JobSpec: ResolverTypeWrapper<JobSpec>;
  JobSpecInput: JobSpecInput;
  JobStatus: ResolverTypeWrapper<JobStatus>;
  JobTally: ResolverTypeWrapper<JobTally>;
  JobWhere: JobWhere;
  KeyToPath: ResolverTypeWrapper<KeyToPath>;
  KeyToPathInput: KeyToPathInput;
  LabelSelector: ResolverTypeWrapper<LabelSelector>;
  LabelSelectorInput: LabelSelectorInput;
  LabelSelectorRequirement: ResolverTypeWrapper<LabelSelectorRequirement>;
  LabelSelectorRequirementInput: LabelSelectorRequirementInput;
  Lifecycle: ResolverTypeWrapper<Lifecycle>;
  LifecycleHandler: ResolverTypeWrapper<LifecycleHandler>;
  LifecycleHandlerInput: LifecycleHandlerInput;
  LifecycleInput: LifecycleInput;
  LinuxContainerUser: ResolverTypeWrapper<LinuxContainerUser>;
  LocalObjectReference: ResolverTypeWrapper<LocalObjectReference>;
  LocalObjectReferenceInput: LocalObjectReferenceInput;
  ManagedFieldsEntry: ResolverTypeWrapper<ManagedFieldsEntry>;
  ManagedFieldsEntryInput: ManagedFieldsEntryInput;
  Mutation: ResolverTypeWrapper<Record<PropertyKey, never>>;
  NFSVolumeSource: ResolverTypeWrapper<NfsVolumeSource>;
  NFSVolumeSourceInput: NfsVolumeSourceInput;
  Namespace: ResolverTypeWrapper<Omit<Namespace, 'events' | 'owners'> & { events?: Maybe<ResolversTypes['EventConnection']>, owners?: Maybe<Array<ResolversTypes['Resource']>> }>;
  NamespaceChanges: ResolverTypeWrapper<Omit<NamespaceChanges, 'upserted'> & { upserted: Array<ResolversTypes['Namespace']> }>;
  NamespaceColumn: NamespaceColumn;
  NamespaceCondition: ResolverTypeWrapper<NamespaceCondition>;
  NamespaceConnection: ResolverTypeWrapper<Omit<NamespaceConnection, 'edges' | 'items'> & { edges: Array<ResolversTypes['NamespaceEdge']>, items: Array<ResolversTypes['Namespace']> }>;
  NamespaceEdge: ResolverTypeWrapper<Omit<NamespaceEdge, 'node'> & { node: ResolversTypes['Namespace'] }>;
  NamespaceOrderBy: NamespaceOrderBy;
  NamespaceSpec: ResolverTypeWrapper<NamespaceSpec>;
  NamespaceStatus: ResolverTypeWrapper<NamespaceStatus>;
  NamespaceTally: ResolverTypeWrapper<NamespaceTally>;
  NamespaceWhere: NamespaceWhere;
  Node: ResolverTypeWrapper<NodeSource>;
  NodeAddress: ResolverTypeWrapper<NodeAddress>;
  NodeAffinity: ResolverTypeWrapper<NodeAffinity>;
  NodeAffinityInput: NodeAffinityInput;
  NodeChanges: ResolverTypeWrapper<Omit<NodeChanges, 'upserted'> & { upserted: Array<ResolversTypes['Node']> }>;
  NodeColumn: NodeColumn;
  NodeCondition: ResolverTypeWrapper<NodeCondition>;
  NodeConfigSource: ResolverTypeWrapper<NodeConfigSource>;
  NodeConfigStatus: ResolverTypeWrapper<NodeConfigStatus>;
  NodeConnection: ResolverTypeWrapper<Omit<NodeConnection, 'edges' | 'items'> & { edges: Array<ResolversTypes['NodeEdge']>, items: Array<ResolversTypes['Node']> }>;
  NodeDaemonEndpoints: ResolverTypeWrapper<NodeDaemonEndpoints>;
  NodeEdge: ResolverTypeWrapper<Omit<NodeEdge, 'node'> & { node: ResolversTypes['Node'] }>;
  NodeFeatures: ResolverTypeWrapper<NodeFeatures>;
  NodeOrderBy: NodeOrderBy;
  NodeResource: ResolverTypeWrapper<NodeResourceSource>;
  NodeRuntimeHandler: ResolverTypeWrapper<NodeRuntimeHandler>;
  NodeRuntimeHandlerFeatures: ResolverTypeWrapper<NodeRuntimeHandlerFeatures>;
  NodeSelector: ResolverTypeWrapper<NodeSelector>;
  NodeSelectorInput: NodeSelectorInput;
  NodeSelectorRequirement: ResolverTypeWrapper<NodeSelectorRequirement>;
  NodeSelectorRequirementInput: NodeSelectorRequirementInput;
  NodeSelectorTerm: ResolverTypeWrapper<NodeSelectorTerm>;
  NodeSelectorTermInput: NodeSelectorTermInput;
  NodeSpec: ResolverTypeWrapper<NodeSpec>;
  NodeStatus: ResolverTypeWrapper<NodeStatus>;
  NodeSwapStatus: ResolverTypeWrapper<NodeSwapStatus>;
  NodeSystemInfo: ResolverTypeWrapper<NodeSystemInfo>;
  NodeTally: ResolverTypeWrapper<NodeTally>;
  NodeWhere: NodeWhere;
  NumberFilter: NumberFilter;
  ObjectFieldSelector: ResolverTypeWrapper<ObjectFieldSelector>;
  ObjectFieldSelectorInput: ObjectFieldSelectorInput;
  ObjectMeta: ResolverTypeWrapper<ObjectMeta>;
  ObjectMetaInput: ObjectMetaInput;
  ObjectReference: ResolverTypeWrapper<ObjectReference>;
  OwnerReference: ResolverTypeWrapper<OwnerReference>;
  OwnerReferenceInput: OwnerReferenceInput;
  PageInfo: ResolverTypeWrapper<PageInfo>;
  PersistentVolumeClaimSpec: ResolverTypeWrapper<PersistentVolumeClaimSpec>;
  PersistentVolumeClaimSpecInput: PersistentVolumeClaimSpecInput;
  PersistentVolumeClaimTemplate: ResolverTypeWrapper<PersistentVolumeClaimTemplate>;
  PersistentVolumeClaimTemplateInput: PersistentVolumeClaimTemplateInput;
  PersistentVolumeClaimVolumeSource: ResolverTypeWrapper<PersistentVolumeClaimVolumeSource>;
  PersistentVolumeClaimVolumeSourceInput: PersistentVolumeClaimVolumeSourceInput;
  PhotonPersistentDiskVolumeSource: ResolverTypeWrapper<PhotonPersistentDiskVolumeSource>;
  PhotonPersistentDiskVolumeSourceInput: PhotonPersistentDiskVolumeSourceInput;
  Pod: ResolverTypeWrapper<PodSource>;
  PodAffinity: ResolverTypeWrapper<PodAffinity>;
  PodAffinityInput: PodAffinityInput;
  PodAffinityTerm: ResolverTypeWrapper<PodAffinityTerm>;
  PodAffinityTermInput: PodAffinityTermInput;
  PodAntiAffinity: ResolverTypeWrapper<PodAntiAffinity>;
  PodAntiAffinityInput: PodAntiAffinityInput;
  PodCertificateProjection: ResolverTypeWrapper<PodCertificateProjection>;
  PodCertificateProjectionInput: PodCertificateProjectionInput;
  PodChanges: ResolverTypeWrapper<Omit<PodChanges, 'upserted'> & { upserted: Array<ResolversTypes['Pod']> }>;
  PodColumn: PodColumn;
  PodCondition: ResolverTypeWrapper<PodCondition>;
  PodConnection: ResolverTypeWrapper<Omit<PodConnection, 'edges' | 'items'> & { edges: Array<ResolversTypes['PodEdge']>, items: Array<ResolversTypes['Pod']> }>;
  PodDNSConfig: ResolverTypeWrapper<PodDnsConfig>;
  PodDNSConfigInput: PodDnsConfigInput;
  PodDNSConfigOption: ResolverTypeWrapper<PodDnsConfigOption>;
  PodDNSConfigOptionInput: PodDnsConfigOptionInput;
  PodEdge: ResolverTypeWrapper<Omit<PodEdge, 'node'> & { node: ResolversTypes['Pod'] }>;
  PodExtendedResourceClaimStatus: ResolverTypeWrapper<PodExtendedResourceClaimStatus>;
  PodFailurePolicy: ResolverTypeWrapper<PodFailurePolicy>;
  PodFailurePolicyInput: PodFailurePolicyInput;
  PodFailurePolicyOnExitCodesRequirement: ResolverTypeWrapper<PodFailurePolicyOnExitCodesRequirement>;
  PodFailurePolicyOnExitCodesRequirementInput: PodFailurePolicyOnExitCodesRequirementInput;
  PodFailurePolicyOnPodConditionsPattern: ResolverTypeWrapper<PodFailurePolicyOnPodConditionsPattern>;
  PodFailurePolicyOnPodConditionsPatternInput: PodFailurePolicyOnPodConditionsPatternInput;
  PodFailurePolicyRule: ResolverTypeWrapper<PodFailurePolicyRule>;
  PodFailurePolicyRuleInput: PodFailurePolicyRuleInput;
  PodIP: ResolverTypeWrapper<PodIp>;
  PodOS: ResolverTypeWrapper<PodOs>;
  PodOSInput: PodOsInput;
  PodOrderBy: PodOrderBy;
  PodReadinessGate: ResolverTypeWrapper<PodReadinessGate>;
  PodReadinessGateInput: PodReadinessGateInput;
  PodResourceClaim: ResolverTypeWrapper<PodResourceClaim>;
  PodResourceClaimInput: PodResourceClaimInput;
  PodResourceClaimStatus: ResolverTypeWrapper<PodResourceClaimStatus>;
  PodSchedulingGate: ResolverTypeWrapper<PodSchedulingGate>;
  PodSchedulingGateInput: PodSchedulingGateInput;
  PodSecurityContext: ResolverTypeWrapper<PodSecurityContext>;
  PodSecurityContextInput: PodSecurityContextInput;
  PodSpec: ResolverTypeWrapper<PodSpec>;
  PodSpecInput: PodSpecInput;
  PodStatus: ResolverTypeWrapper<PodStatus>;
  PodTally: ResolverTypeWrapper<PodTally>;
  PodTemplateSpec: ResolverTypeWrapper<PodTemplateSpec>;
  PodTemplateSpecInput: PodTemplateSpecInput;
  PodWhere: PodWhere;
  PortworxVolumeSource: ResolverTypeWrapper<PortworxVolumeSource>;
  PortworxVolumeSourceInput: PortworxVolumeSourceInput;
  PreferredSchedulingTerm: ResolverTypeWrapper<PreferredSchedulingTerm>;
  PreferredSchedulingTermInput: PreferredSchedulingTermInput;
  Probe: ResolverTypeWrapper<Probe>;
  ProbeInput: ProbeInput;
  ProjectedVolumeSource: ResolverTypeWrapper<ProjectedVolumeSource>;
  ProjectedVolumeSourceInput: ProjectedVolumeSourceInput;
  Quantity: ResolverTypeWrapper<Scalars['Quantity']['output']>;
  Query: ResolverTypeWrapper<Record<PropertyKey, never>>;
  QuobyteVolumeSource: ResolverTypeWrapper<QuobyteVolumeSource>;
  QuobyteVolumeSourceInput: QuobyteVolumeSourceInput;
  RBDVolumeSource: ResolverTypeWrapper<RbdVolumeSource>;
  RBDVolumeSourceInput: RbdVolumeSourceInput;
  Resource: ResolverTypeWrapper<ResolversInterfaceTypes<ResolversTypes>['Resource']>;
  ResourceFieldSelector: ResolverTypeWrapper<ResourceFieldSelector>;
  ResourceFieldSelectorInput: ResourceFieldSelectorInput;
  ResourceHealth: ResolverTypeWrapper<ResourceHealth>;
  ResourceInfo: ResolverTypeWrapper<ResourceInfo>;
  ResourceRequirements: ResolverTypeWrapper<ResourceRequirements>;
  ResourceRequirementsInput: ResourceRequirementsInput;
  ResourceStatus: ResolverTypeWrapper<ResourceStatus>;
  RunPhase: RunPhase;
  RunPhaseFilter: RunPhaseFilter;
  SELinuxOptions: ResolverTypeWrapper<SeLinuxOptions>;
  SELinuxOptionsInput: SeLinuxOptionsInput;
  ScaleIOVolumeSource: ResolverTypeWrapper<ScaleIoVolumeSource>;
  ScaleIOVolumeSourceInput: ScaleIoVolumeSourceInput;
  SeccompProfile: ResolverTypeWrapper<SeccompProfile>;
  SeccompProfileInput: SeccompProfileInput;
  SecretEnvSource: ResolverTypeWrapper<SecretEnvSource>;
  SecretEnvSourceInput: SecretEnvSourceInput;
  SecretKeySelector: ResolverTypeWrapper<SecretKeySelector>;
  SecretKeySelectorInput: SecretKeySelectorInput;
  SecretProjection: ResolverTypeWrapper<SecretProjection>;
  SecretProjectionInput: SecretProjectionInput;
  SecretVolumeSource: ResolverTypeWrapper<SecretVolumeSource>;
  SecretVolumeSourceInput: SecretVolumeSourceInput;
  SecurityContext: ResolverTypeWrapper<SecurityContext>;
  SecurityContextInput: SecurityContextInput;
  ServiceAccountTokenProjection: ResolverTypeWrapper<ServiceAccountTokenProjection>;
  ServiceAccountTokenProjectionInput: ServiceAccountTokenProjectionInput;
  SleepAction: ResolverTypeWrapper<SleepAction>;
  SleepActionInput: SleepActionInput;
  SortDirection: SortDirection;
  StorageOSVolumeSource: ResolverTypeWrapper<StorageOsVolumeSource>;
  StorageOSVolumeSourceInput: StorageOsVolumeSourceInput;
  String: ResolverTypeWrapper<Scalars['String']['output']>;
  StringFilter: StringFilter;
  Subscription: ResolverTypeWrapper<Record<PropertyKey, never>>;
  SuccessPolicy: ResolverTypeWrapper<SuccessPolicy>;
  SuccessPolicyInput: SuccessPolicyInput;
  SuccessPolicyRule: ResolverTypeWrapper<SuccessPolicyRule>;
  SuccessPolicyRuleInput: SuccessPolicyRuleInput;
  Sysctl: ResolverTypeWrapper<Sysctl>;
  SysctlInput: SysctlInput;
  TCPSocketAction: ResolverTypeWrapper<TcpSocketAction>;
  TCPSocketActionInput: TcpSocketActionInput;
  Taint: ResolverTypeWrapper<Taint>;
  Toleration: ResolverTypeWrapper<Toleration>;
  TolerationInput: TolerationInput;
  TopologySpreadConstraint: ResolverTypeWrapper<TopologySpreadConstraint>;
  TopologySpreadConstraintInput: TopologySpreadConstraintInput;
  TypedLocalObjectReference: ResolverTypeWrapper<TypedLocalObjectReference>;
  TypedLocalObjectReferenceInput: TypedLocalObjectReferenceInput;
  TypedObjectReference: ResolverTypeWrapper<TypedObjectReference>;
  TypedObjectReferenceInput: TypedObjectReferenceInput;
  UncountedTerminatedPods: ResolverTypeWrapper<UncountedTerminatedPods>;
  Volume: ResolverTypeWrapper<Volume>;
  VolumeDevice: ResolverTypeWrapper<VolumeDevice>;
  VolumeDeviceInput: VolumeDeviceInput;
  VolumeInput: VolumeInput;
  VolumeMount: ResolverTypeWrapper<VolumeMount>;
  VolumeMountInput: VolumeMountInput;
  VolumeMountStatus: ResolverTypeWrapper<VolumeMountStatus>;
  VolumeProjection: ResolverTypeWrapper<VolumeProjection>;
  VolumeProjectionInput: VolumeProjectionInput;
  VolumeResourceRequirements: ResolverTypeWrapper<VolumeResourceRequirements>;
  VolumeResourceRequirementsInput: VolumeResourceRequirementsInput;
  VsphereVirtualDiskVolumeSource: ResolverTypeWrapper<VsphereVirtualDiskVolumeSource>;
  VsphereVirtualDiskVolumeSourceInput: VsphereVirtualDiskVolumeSourceInput;
  WeightedPodAffinityTerm: ResolverTypeWrapper<WeightedPodAffinityTerm>;
  WeightedPodAffinityTermInput: WeightedPodAffinityTermInput;
  WindowsSecurityContextOptions: ResolverTypeWrapper<WindowsSecurityContextOptions>;
  WindowsSecurityContextOptionsInput: WindowsSecurityContextOptionsInput;
};

/** Mapping between all available schema types and the resolvers parents */
export type ResolversParentTypes = {
  AWSElasticBlockStoreVolumeSource: AwsElasticBlockStoreVolumeSource;
  AWSElasticBlockStoreVolumeSourceInput: AwsElasticBlockStoreVolumeSourceInput;
  Affinity: Affinity;
  AffinityInput: AffinityInput;
  AppArmorProfile: AppArmorProfile;
  AppArmorProfileInput: AppArmorProfileInput;
  AttachedVolume: AttachedVolume;
  AzureDiskVolumeSource: AzureDiskVolumeSource;
  AzureDiskVolumeSourceInput: AzureDiskVolumeSourceInput;
  AzureFileVolumeSource: AzureFileVolumeSource;
  AzureFileVolumeSourceInput: AzureFileVolumeSourceInput;
  Boolean: Scalars['Boolean']['output'];
  BooleanFilter: BooleanFilter;
  CSIVolumeSource: CsiVolumeSource;
  CSIVolumeSourceInput: CsiVolumeSourceInput;
  Capabilities: Capabilities;
  CapabilitiesInput: CapabilitiesInput;
  CephFSVolumeSource: CephFsVolumeSource;
  CephFSVolumeSourceInput: CephFsVolumeSourceInput;
  CinderVolumeSource: CinderVolumeSource;
  CinderVolumeSourceInput: CinderVolumeSourceInput;
  ClusterTrustBundleProjection: ClusterTrustBundleProjection;
  ClusterTrustBundleProjectionInput: ClusterTrustBundleProjectionInput;
  ConfigMapEnvSource: ConfigMapEnvSource;
  ConfigMapEnvSourceInput: ConfigMapEnvSourceInput;
  ConfigMapKeySelector: ConfigMapKeySelector;
  ConfigMapKeySelectorInput: ConfigMapKeySelectorInput;
  ConfigMapNodeConfigSource: ConfigMapNodeConfigSource;
  ConfigMapProjection: ConfigMapProjection;
  ConfigMapProjectionInput: ConfigMapProjectionInput;
  ConfigMapVolumeSource: ConfigMapVolumeSource;
  ConfigMapVolumeSourceInput: ConfigMapVolumeSourceInput;
  Container: Container;
  ContainerExtendedResourceRequest: ContainerExtendedResourceRequest;
  ContainerImage: ContainerImage;
  ContainerInput: ContainerInput;
  ContainerPort: ContainerPort;
  ContainerPortInput: ContainerPortInput;
  ContainerResizePolicy: ContainerResizePolicy;
  ContainerResizePolicyInput: ContainerResizePolicyInput;
  ContainerRestartRule: ContainerRestartRule;
  ContainerRestartRuleInput: ContainerRestartRuleInput;
  ContainerRestartRuleOnExitCodes: ContainerRestartRuleOnExitCodes;
  ContainerRestartRuleOnExitCodesInput: ContainerRestartRuleOnExitCodesInput;
  ContainerState: ContainerState;
  ContainerStateRunning: ContainerStateRunning;
  ContainerStateTerminated: ContainerStateTerminated;
  ContainerStateWaiting: ContainerStateWaiting;
  ContainerStatus: ContainerStatus;
  ContainerUser: ContainerUser;
  CoreResourceClaim: CoreResourceClaim;
  CoreResourceClaimInput: CoreResourceClaimInput;
  DaemonEndpoint: DaemonEndpoint;
  DateTime: Scalars['DateTime']['output'];
  DateTimeFilter: DateTimeFilter;
  DeletedResource: DeletedResource;
  DownwardAPIProjection: DownwardApiProjection;
  DownwardAPIProjectionInput: DownwardApiProjectionInput;
  DownwardAPIVolumeFile: DownwardApiVolumeFile;
  DownwardAPIVolumeFileInput: DownwardApiVolumeFileInput;
  DownwardAPIVolumeSource: DownwardApiVolumeSource;
  DownwardAPIVolumeSourceInput: DownwardApiVolumeSourceInput;
  EmptyDirVolumeSource: EmptyDirVolumeSource;
  EmptyDirVolumeSourceInput: EmptyDirVolumeSourceInput;
  EnvFromSource: EnvFromSource;
  EnvFromSourceInput: EnvFromSourceInput;
  EnvVar: EnvVar;
  EnvVarInput: EnvVarInput;
  EnvVarSource: EnvVarSource;
  EnvVarSourceInput: EnvVarSourceInput;
  EphemeralContainer: EphemeralContainer;
  EphemeralContainerInput: EphemeralContainerInput;
  EphemeralVolumeSource: EphemeralVolumeSource;
  EphemeralVolumeSourceInput: EphemeralVolumeSourceInput;
  Event: Omit<Event, 'events' | 'involvedObject' | 'owners' | 'related'> & { events?: Maybe<ResolversParentTypes['EventConnection']>, involvedObject?: Maybe<ResolversParentTypes['ObjectReference']>, owners?: Maybe<Array<ResolversParentTypes['Resource']>>, related?: Maybe<ResolversParentTypes['ObjectReference']> };
  EventChanges: Omit<EventChanges, 'upserted'> & { upserted: Array<ResolversParentTypes['Event']> };
  EventConnection: Omit<EventConnection, 'edges' | 'items'> & { edges: Array<ResolversParentTypes['EventEdge']>, items: Array<ResolversParentTypes['Event']> };
  EventEdge: Omit<EventEdge, 'node'> & { node: ResolversParentTypes['Event'] };
  EventOrderBy: EventOrderBy;
  EventSeries: EventSeries;
  EventSource: EventSource;
  EventTally: EventTally;
  EventWhere: EventWhere;
  ExecAction: ExecAction;
  ExecActionInput: ExecActionInput;
  FCVolumeSource: FcVolumeSource;
  FCVolumeSourceInput: FcVolumeSourceInput;
  FileKeySelector: FileKeySelector;
  FileKeySelectorInput: FileKeySelectorInput;
  FlexVolumeSource: FlexVolumeSource;
  FlexVolumeSourceInput: FlexVolumeSourceInput;
  Float: Scalars['Float']['output'];
  FlockerVolumeSource: FlockerVolumeSource;
  FlockerVolumeSourceInput: FlockerVolumeSourceInput;
  GCEPersistentDiskVolumeSource: GcePersistentDiskVolumeSource;
  GCEPersistentDiskVolumeSourceInput: GcePersistentDiskVolumeSourceInput;
  GRPCAction: GrpcAction;
  GRPCActionInput: GrpcActionInput;
  GitJob: GitJobSource;
  GitJobChanges: Omit<GitJobChanges, 'upserted'> & { upserted: Array<ResolversParentTypes['GitJob']> };
  GitJobConnection: Omit<GitJobConnection, 'edges' | 'items'> & { edges: Array<ResolversParentTypes['GitJobEdge']>, items: Array<ResolversParentTypes['GitJob']> };
  GitJobEdge: Omit<GitJobEdge, 'node'> & { node: ResolversParentTypes['GitJob'] };
  GitJobInput: GitJobInput;
  GitJobOrderBy: GitJobOrderBy;
  GitJobRun: RunSource;
  GitJobSpec: GitJobSpec;
  GitJobSpecGit: GitJobSpecGit;
  GitJobSpecGitInput: GitJobSpecGitInput;
  GitJobSpecInput: GitJobSpecInput;
  GitJobStatus: GitJobStatus;
  GitJobStatusConditions: GitJobStatusConditions;
  GitJobTally: GitJobTally;
  GitJobWhere: GitJobWhere;
  GitRepoVolumeSource: GitRepoVolumeSource;
  GitRepoVolumeSourceInput: GitRepoVolumeSourceInput;
  GlusterfsVolumeSource: GlusterfsVolumeSource;
  GlusterfsVolumeSourceInput: GlusterfsVolumeSourceInput;
  HTTPGetAction: HttpGetAction;
  HTTPGetActionInput: HttpGetActionInput;
  HTTPHeader: HttpHeader;
  HTTPHeaderInput: HttpHeaderInput;
  HostAlias: HostAlias;
  HostAliasInput: HostAliasInput;
  HostIP: HostIp;
  HostPathVolumeSource: HostPathVolumeSource;
  HostPathVolumeSourceInput: HostPathVolumeSourceInput;
  ID: Scalars['ID']['output'];
  ISCSIVolumeSource: IscsiVolumeSource;
  ISCSIVolumeSourceInput: IscsiVolumeSourceInput;
  ImageVolumeSource: ImageVolumeSource;
  ImageVolumeSourceInput: ImageVolumeSourceInput;
  Int: Scalars['Int']['output'];
  Int64: Scalars['Int64']['output'];
  IntOrString: Scalars['IntOrString']['output'];
  JSON: Scalars['JSON']['output'];
  Job: JobSource;
  JobChanges: Omit<JobChanges, 'upserted'> & { upserted: Array<ResolversParentTypes['Job']> };
  JobCondition: JobCondition;
  JobConnection: Omit<JobConnection, 'edges' | 'items'> & { edges: Array<ResolversParentTypes['JobEdge']>, items: Array<ResolversParentTypes['Job']> };
  JobEdge: Omit<JobEdge, 'node'> & { node: ResolversParentTypes['Job'] };
  JobOrderBy: JobOrderBy;
  JobSpec: JobSpec;
  JobSpecInput: JobSpecInput;
  JobStatus: JobStatus;
  JobTally: JobTally;
  JobWhere: JobWhere;
  KeyToPath: KeyToPath;
  KeyToPathInput: KeyToPathInput;
  LabelSelector: LabelSelector;
  LabelSelectorInput: LabelSelectorInput;
  LabelSelectorRequirement: LabelSelectorRequirement;
  LabelSelectorRequirementInput: LabelSelectorRequirementInput;
  Lifecycle: Lifecycle;
  LifecycleHandler: LifecycleHandler;
  LifecycleHandlerInput: LifecycleHandlerInput;
  LifecycleInput: LifecycleInput;
  LinuxContainerUser: LinuxContainerUser;
  LocalObjectReference: LocalObjectReference;
  LocalObjectReferenceInput: LocalObjectReferenceInput;
  ManagedFieldsEntry: ManagedFieldsEntry;
  ManagedFieldsEntryInput: ManagedFieldsEntryInput;
  Mutation: Record<PropertyKey, never>;
  NFSVolumeSource: NfsVolumeSource;
  NFSVolumeSourceInput: NfsVolumeSourceInput;
  Namespace: Omit<Namespace, 'events' | 'owners'> & { events?: Maybe<ResolversParentTypes['EventConnection']>, owners?: Maybe<Array<ResolversParentTypes['Resource']>> };
  NamespaceChanges: Omit<NamespaceChanges, 'upserted'> & { upserted: Array<ResolversParentTypes['Namespace']> };
  NamespaceCondition: NamespaceCondition;
  NamespaceConnection: Omit<NamespaceConnection, 'edges' | 'items'> & { edges: Array<ResolversParentTypes['NamespaceEdge']>, items: Array<ResolversParentTypes['Namespace']> };
  NamespaceEdge: Omit<NamespaceEdge, 'node'> & { node: ResolversParentTypes['Namespace'] };
  NamespaceOrderBy: NamespaceOrderBy;
  NamespaceSpec: NamespaceSpec;
  NamespaceStatus: NamespaceStatus;
  NamespaceTally: NamespaceTally;
  NamespaceWhere: NamespaceWhere;
  Node: NodeSource;
  NodeAddress: NodeAddress;
  NodeAffinity: NodeAffinity;
  NodeAffinityInput: NodeAffinityInput;
  NodeChanges: Omit<NodeChanges, 'upserted'> & { upserted: Array<ResolversParentTypes['Node']> };
  NodeCondition: NodeCondition;
  NodeConfigSource: NodeConfigSource;
  NodeConfigStatus: NodeConfigStatus;
  NodeConnection: Omit<NodeConnection, 'edges' | 'items'> & { edges: Array<ResolversParentTypes['NodeEdge']>, items: Array<ResolversParentTypes['Node']> };
  NodeDaemonEndpoints: NodeDaemonEndpoints;
  NodeEdge: Omit<NodeEdge, 'node'> & { node: ResolversParentTypes['Node'] };
  NodeFeatures: NodeFeatures;
  NodeOrderBy: NodeOrderBy;
  NodeResource: NodeResourceSource;
  NodeRuntimeHandler: NodeRuntimeHandler;
  NodeRuntimeHandlerFeatures: NodeRuntimeHandlerFeatures;
  NodeSelector: NodeSelector;
  NodeSelectorInput: NodeSelectorInput;
  NodeSelectorRequirement: NodeSelectorRequirement;
  NodeSelectorRequirementInput: NodeSelectorRequirementInput;
  NodeSelectorTerm: NodeSelectorTerm;
  NodeSelectorTermInput: NodeSelectorTermInput;
  NodeSpec: NodeSpec;
  NodeStatus: NodeStatus;
  NodeSwapStatus: NodeSwapStatus;
  NodeSystemInfo: NodeSystemInfo;
  NodeTally: NodeTally;
  NodeWhere: NodeWhere;
  NumberFilter: NumberFilter;
  ObjectFieldSelector: ObjectFieldSelector;
  ObjectFieldSelectorInput: ObjectFieldSelectorInput;
  ObjectMeta: ObjectMeta;
  ObjectMetaInput: ObjectMetaInput;
  ObjectReference: ObjectReference;
  OwnerReference: OwnerReference;
  OwnerReferenceInput: OwnerReferenceInput;
  PageInfo: PageInfo;
  PersistentVolumeClaimSpec: PersistentVolumeClaimSpec;
  PersistentVolumeClaimSpecInput: PersistentVolumeClaimSpecInput;
  PersistentVolumeClaimTemplate: PersistentVolumeClaimTemplate;
  PersistentVolumeClaimTemplateInput: PersistentVolumeClaimTemplateInput;
  PersistentVolumeClaimVolumeSource: PersistentVolumeClaimVolumeSource;
  PersistentVolumeClaimVolumeSourceInput: PersistentVolumeClaimVolumeSourceInput;
  PhotonPersistentDiskVolumeSource: PhotonPersistentDiskVolumeSource;
  PhotonPersistentDiskVolumeSourceInput: PhotonPersistentDiskVolumeSourceInput;
  Pod: PodSource;
  PodAffinity: PodAffinity;
  PodAffinityInput: PodAffinityInput;
  PodAffinityTerm: PodAffinityTerm;
  PodAffinityTermInput: PodAffinityTermInput;
  PodAntiAffinity: PodAntiAffinity;
  PodAntiAffinityInput: PodAntiAffinityInput;
  PodCertificateProjection: PodCertificateProjection;
  PodCertificateProjectionInput: PodCertificateProjectionInput;
  PodChanges: Omit<PodChanges, 'upserted'> & { upserted: Array<ResolversParentTypes['Pod']> };
  PodCondition: PodCondition;
  PodConnection: Omit<PodConnection, 'edges' | 'items'> & { edges: Array<ResolversParentTypes['PodEdge']>, items: Array<ResolversParentTypes['Pod']> };
  PodDNSConfig: PodDnsConfig;
  PodDNSConfigInput: PodDnsConfigInput;
  PodDNSConfigOption: PodDnsConfigOption;
  PodDNSConfigOptionInput: PodDnsConfigOptionInput;
  PodEdge: Omit<PodEdge, 'node'> & { node: ResolversParentTypes['Pod'] };
  PodExtendedResourceClaimStatus: PodExtendedResourceClaimStatus;
  PodFailurePolicy: PodFailurePolicy;
  PodFailurePolicyInput: PodFailurePolicyInput;
  PodFailurePolicyOnExitCodesRequirement: PodFailurePolicyOnExitCodesRequirement;
  PodFailurePolicyOnExitCodesRequirementInput: PodFailurePolicyOnExitCodesRequirementInput;
  PodFailurePolicyOnPodConditionsPattern: PodFailurePolicyOnPodConditionsPattern;
  PodFailurePolicyOnPodConditionsPatternInput: PodFailurePolicyOnPodConditionsPatternInput;
  PodFailurePolicyRule: PodFailurePolicyRule;
  PodFailurePolicyRuleInput: PodFailurePolicyRuleInput;
  PodIP: PodIp;
  PodOS: PodOs;
  PodOSInput: PodOsInput;
  PodOrderBy: PodOrderBy;
  PodReadinessGate: PodReadinessGate;
  PodReadinessGateInput: PodReadinessGateInput;
  PodResourceClaim: PodResourceClaim;
  PodResourceClaimInput: PodResourceClaimInput;
  PodResourceClaimStatus: PodResourceClaimStatus;
  PodSchedulingGate: PodSchedulingGate;
  PodSchedulingGateInput: PodSchedulingGateInput;
  PodSecurityContext: PodSecurityContext;
  PodSecurityContextInput: PodSecurityContextInput;
  PodSpec: PodSpec;
  PodSpecInput: PodSpecInput;
  PodStatus: PodStatus;
  PodTally: PodTally;
  PodTemplateSpec: PodTemplateSpec;
  PodTemplateSpecInput: PodTemplateSpecInput;
  PodWhere: PodWhere;
  PortworxVolumeSource: PortworxVolumeSource;
  PortworxVolumeSourceInput: PortworxVolumeSourceInput;
  PreferredSchedulingTerm: PreferredSchedulingTerm;
  PreferredSchedulingTermInput: PreferredSchedulingTermInput;
  Probe: Probe;
  ProbeInput: ProbeInput;
  ProjectedVolumeSource: ProjectedVolumeSource;
  ProjectedVolumeSourceInput: ProjectedVolumeSourceInput;
  Quantity: Scalars['Quantity']['output'];
  Query: Record<PropertyKey, never>;
  QuobyteVolumeSource: QuobyteVolumeSource;
  QuobyteVolumeSourceInput: QuobyteVolumeSourceInput;
  RBDVolumeSource: RbdVolumeSource;
  RBDVolumeSourceInput: RbdVolumeSourceInput;
  Resource: ResolversInterfaceTypes<ResolversParentTypes>['Resource'];
  ResourceFieldSelector: ResourceFieldSelector;
  ResourceFieldSelectorInput: ResourceFieldSelectorInput;
  ResourceHealth: ResourceHealth;
  ResourceInfo: ResourceInfo;
  ResourceRequirements: ResourceRequirements;
  ResourceRequirementsInput: ResourceRequirementsInput;
  ResourceStatus: ResourceStatus;
  RunPhaseFilter: RunPhaseFilter;
  SELinuxOptions: SeLinuxOptions;
  SELinuxOptionsInput: SeLinuxOptionsInput;
  ScaleIOVolumeSource: ScaleIoVolumeSource;
  ScaleIOVolumeSourceInput: ScaleIoVolumeSourceInput;
  SeccompProfile: SeccompProfile;
  SeccompProfileInput: SeccompProfileInput;
  SecretEnvSource: SecretEnvSource;
  SecretEnvSourceInput: SecretEnvSourceInput;
  SecretKeySelector: SecretKeySelector;
  SecretKeySelectorInput: SecretKeySelectorInput;
  SecretProjection: SecretProjection;
  SecretProjectionInput: SecretProjectionInput;
  SecretVolumeSource: SecretVolumeSource;
  SecretVolumeSourceInput: SecretVolumeSourceInput;
  SecurityContext: SecurityContext;
  SecurityContextInput: SecurityContextInput;
  ServiceAccountTokenProjection: ServiceAccountTokenProjection;
  ServiceAccountTokenProjectionInput: ServiceAccountTokenProjectionInput;
  SleepAction: SleepAction;
  SleepActionInput: SleepActionInput;
  StorageOSVolumeSource: StorageOsVolumeSource;
  StorageOSVolumeSourceInput: StorageOsVolumeSourceInput;
  String: Scalars['String']['output'];
  StringFilter: StringFilter;
  Subscription: Record<PropertyKey, never>;
  SuccessPolicy: SuccessPolicy;
  SuccessPolicyInput: SuccessPolicyInput;
  SuccessPolicyRule: SuccessPolicyRule;
  SuccessPolicyRuleInput: SuccessPolicyRuleInput;
  Sysctl: Sysctl;
  SysctlInput: SysctlInput;
  TCPSocketAction: TcpSocketAction;
  TCPSocketActionInput: TcpSocketActionInput;
  Taint: Taint;
  Toleration: Toleration;
  TolerationInput: TolerationInput;
  TopologySpreadConstraint: TopologySpreadConstraint;
  TopologySpreadConstraintInput: TopologySpreadConstraintInput;
  TypedLocalObjectReference: TypedLocalObjectReference;
  TypedLocalObjectReferenceInput: TypedLocalObjectReferenceInput;
  TypedObjectReference: TypedObjectReference;
  TypedObjectReferenceInput: TypedObjectReferenceInput;
  UncountedTerminatedPods: UncountedTerminatedPods;
  Volume: Volume;
  VolumeDevice: VolumeDevice;
  VolumeDeviceInput: VolumeDeviceInput;
  VolumeInput: VolumeInput;
  VolumeMount: VolumeMount;
  VolumeMountInput: VolumeMountInput;
  VolumeMountStatus: VolumeMountStatus;
  VolumeProjection: VolumeProjection;
  VolumeProjectionInput: VolumeProjectionInput;
  VolumeResourceRequirements: VolumeResourceRequirements;
  VolumeResourceRequirementsInput: VolumeResourceRequirementsInput;
  VsphereVirtualDiskVolumeSource: VsphereVirtualDiskVolumeSource;
  VsphereVirtualDiskVolumeSourceInput: VsphereVirtualDiskVolumeSourceInput;
  WeightedPodAffinityTerm: WeightedPodAffinityTerm;
  WeightedPodAffinityTermInput: WeightedPodAffinityTermInput;
  WindowsSecurityContextOptions: WindowsSecurityContextOptions;
  WindowsSecurityContextOptionsInput: WindowsSecurityContextOptionsInput;
};

export type AwsElasticBlockStoreVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['AWSElasticBlockStoreVolumeSource'] = ResolversParentTypes['AWSElasticBlockStoreVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  partition?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  volumeID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type AffinityResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Affinity'] = ResolversParentTypes['Affinity']> = {
  nodeAffinity?: Resolver<Maybe<ResolversTypes['NodeAffinity']>, ParentType, ContextType>;
  podAffinity?: Resolver<Maybe<ResolversTypes['PodAffinity']>, ParentType, ContextType>;
  podAntiAffinity?: Resolver<Maybe<ResolversTypes['PodAntiAffinity']>, ParentType, ContextType>;
};

export type AppArmorProfileResolvers<ContextType = Context, ParentType extends ResolversParentTypes['AppArmorProfile'] = ResolversParentTypes['AppArmorProfile']> = {
  localhostProfile?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type AttachedVolumeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['AttachedVolume'] = ResolversParentTypes['AttachedVolume']> = {
  devicePath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type AzureDiskVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['AzureDiskVolumeSource'] = ResolversParentTypes['AzureDiskVolumeSource']> = {
  cachingMode?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  diskName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  diskURI?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kind?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type AzureFileVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['AzureFileVolumeSource'] = ResolversParentTypes['AzureFileVolumeSource']> = {
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  shareName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type CsiVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['CSIVolumeSource'] = ResolversParentTypes['CSIVolumeSource']> = {
  driver?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  nodePublishSecretRef?: Resolver<Maybe<ResolversTypes['LocalObjectReference']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  volumeAttributes?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type CapabilitiesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Capabilities'] = ResolversParentTypes['Capabilities']> = {
  add?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  drop?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type CephFsVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['CephFSVolumeSource'] = ResolversParentTypes['CephFSVolumeSource']> = {
  monitors?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretFile?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  secretRef?: Resolver<Maybe<ResolversTypes['LocalObjectReference']>, ParentType, ContextType>;
  user?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type CinderVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['CinderVolumeSource'] = ResolversParentTypes['CinderVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretRef?: Resolver<Maybe<ResolversTypes['LocalObjectReference']>, ParentType, ContextType>;
  volumeID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ClusterTrustBundleProjectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ClusterTrustBundleProjection'] = ResolversParentTypes['ClusterTrustBundleProjection']> = {
  labelSelector?: Resolver<Maybe<ResolversTypes['LabelSelector']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  signerName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ConfigMapEnvSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ConfigMapEnvSource'] = ResolversParentTypes['ConfigMapEnvSource']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type ConfigMapKeySelectorResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ConfigMapKeySelector'] = ResolversParentTypes['ConfigMapKeySelector']> = {
  key?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type ConfigMapNodeConfigSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ConfigMapNodeConfigSource'] = ResolversParentTypes['ConfigMapNodeConfigSource']> = {
  kubeletConfigKey?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  uid?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ConfigMapProjectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ConfigMapProjection'] = ResolversParentTypes['ConfigMapProjection']> = {
  items?: Resolver<Maybe<Array<ResolversTypes['KeyToPath']>>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type ConfigMapVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ConfigMapVolumeSource'] = ResolversParentTypes['ConfigMapVolumeSource']> = {
  defaultMode?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  items?: Resolver<Maybe<Array<ResolversTypes['KeyToPath']>>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type ContainerResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Container'] = ResolversParentTypes['Container']> = {
  args?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  command?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  env?: Resolver<Maybe<Array<ResolversTypes['EnvVar']>>, ParentType, ContextType>;
  envFrom?: Resolver<Maybe<Array<ResolversTypes['EnvFromSource']>>, ParentType, ContextType>;
  image?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  imagePullPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  lifecycle?: Resolver<Maybe<ResolversTypes['Lifecycle']>, ParentType, ContextType>;
  livenessProbe?: Resolver<Maybe<ResolversTypes['Probe']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  ports?: Resolver<Maybe<Array<ResolversTypes['ContainerPort']>>, ParentType, ContextType>;
  readinessProbe?: Resolver<Maybe<ResolversTypes['Probe']>, ParentType, ContextType>;
  resizePolicy?: Resolver<Maybe<Array<ResolversTypes['ContainerResizePolicy']>>, ParentType, ContextType>;
  resources?: Resolver<Maybe<ResolversTypes['ResourceRequirements']>, ParentType, ContextType>;
  restartPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  restartPolicyRules?: Resolver<Maybe<Array<ResolversTypes['ContainerRestartRule']>>, ParentType, ContextType>;
  securityContext?: Resolver<Maybe<ResolversTypes['SecurityContext']>, ParentType, ContextType>;
  startupProbe?: Resolver<Maybe<ResolversTypes['Probe']>, ParentType, ContextType>;
  stdin?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  stdinOnce?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  terminationMessagePath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  terminationMessagePolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  tty?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  volumeDevices?: Resolver<Maybe<Array<ResolversTypes['VolumeDevice']>>, ParentType, ContextType>;
  volumeMounts?: Resolver<Maybe<Array<ResolversTypes['VolumeMount']>>, ParentType, ContextType>;
  workingDir?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ContainerExtendedResourceRequestResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerExtendedResourceRequest'] = ResolversParentTypes['ContainerExtendedResourceRequest']> = {
  containerName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  requestName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ContainerImageResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerImage'] = ResolversParentTypes['ContainerImage']> = {
  names?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  sizeBytes?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
};

export type ContainerPortResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerPort'] = ResolversParentTypes['ContainerPort']> = {
  containerPort?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  hostIP?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  hostPort?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  protocol?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ContainerResizePolicyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerResizePolicy'] = ResolversParentTypes['ContainerResizePolicy']> = {
  resourceName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  restartPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ContainerRestartRuleResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerRestartRule'] = ResolversParentTypes['ContainerRestartRule']> = {
  action?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  exitCodes?: Resolver<Maybe<ResolversTypes['ContainerRestartRuleOnExitCodes']>, ParentType, ContextType>;
};

export type ContainerRestartRuleOnExitCodesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerRestartRuleOnExitCodes'] = ResolversParentTypes['ContainerRestartRuleOnExitCodes']> = {
  operator?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  values?: Resolver<Maybe<Array<ResolversTypes['Int']>>, ParentType, ContextType>;
};

export type ContainerStateResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerState'] = ResolversParentTypes['ContainerState']> = {
  running?: Resolver<Maybe<ResolversTypes['ContainerStateRunning']>, ParentType, ContextType>;
  terminated?: Resolver<Maybe<ResolversTypes['ContainerStateTerminated']>, ParentType, ContextType>;
  waiting?: Resolver<Maybe<ResolversTypes['ContainerStateWaiting']>, ParentType, ContextType>;
};

export type ContainerStateRunningResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerStateRunning'] = ResolversParentTypes['ContainerStateRunning']> = {
  startedAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
};

export type ContainerStateTerminatedResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerStateTerminated'] = ResolversParentTypes['ContainerStateTerminated']> = {
  containerID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  exitCode?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  finishedAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  signal?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  startedAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
};

export type ContainerStateWaitingResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerStateWaiting'] = ResolversParentTypes['ContainerStateWaiting']> = {
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ContainerStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerStatus'] = ResolversParentTypes['ContainerStatus']> = {
  allocatedResources?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  allocatedResourcesStatus?: Resolver<Maybe<Array<ResolversTypes['ResourceStatus']>>, ParentType, ContextType>;
  containerID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  image?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  imageID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  lastState?: Resolver<Maybe<ResolversTypes['ContainerState']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  ready?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  resources?: Resolver<Maybe<ResolversTypes['ResourceRequirements']>, ParentType, ContextType>;
  restartCount?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  started?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  state?: Resolver<Maybe<ResolversTypes['ContainerState']>, ParentType, ContextType>;
  stopSignal?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  user?: Resolver<Maybe<ResolversTypes['ContainerUser']>, ParentType, ContextType>;
  volumeMounts?: Resolver<Maybe<Array<ResolversTypes['VolumeMountStatus']>>, ParentType, ContextType>;
};

export type ContainerUserResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ContainerUser'] = ResolversParentTypes['ContainerUser']> = {
  linux?: Resolver<Maybe<ResolversTypes['LinuxContainerUser']>, ParentType, ContextType>;
};

export type CoreResourceClaimResolvers<ContextType = Context, ParentType extends ResolversParentTypes['CoreResourceClaim'] = ResolversParentTypes['CoreResourceClaim']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  request?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type DaemonEndpointResolvers<ContextType = Context, ParentType extends ResolversParentTypes['DaemonEndpoint'] = ResolversParentTypes['DaemonEndpoint']> = {
  Port?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
};

export interface DateTimeScalarConfig extends GraphQLScalarTypeConfig<ResolversTypes['DateTime'], any> {
  name: 'DateTime';
}

export type DeletedResourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['DeletedResource'] = ResolversParentTypes['DeletedResource']> = {
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type DownwardApiProjectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['DownwardAPIProjection'] = ResolversParentTypes['DownwardAPIProjection']> = {
  items?: Resolver<Maybe<Array<ResolversTypes['DownwardAPIVolumeFile']>>, ParentType, ContextType>;
};

export type DownwardApiVolumeFileResolvers<ContextType = Context, ParentType extends ResolversParentTypes['DownwardAPIVolumeFile'] = ResolversParentTypes['DownwardAPIVolumeFile']> = {
  fieldRef?: Resolver<Maybe<ResolversTypes['ObjectFieldSelector']>, ParentType, ContextType>;
  mode?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceFieldRef?: Resolver<Maybe<ResolversTypes['ResourceFieldSelector']>, ParentType, ContextType>;
};

export type DownwardApiVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['DownwardAPIVolumeSource'] = ResolversParentTypes['DownwardAPIVolumeSource']> = {
  defaultMode?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  items?: Resolver<Maybe<Array<ResolversTypes['DownwardAPIVolumeFile']>>, ParentType, ContextType>;
};

export type EmptyDirVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EmptyDirVolumeSource'] = ResolversParentTypes['EmptyDirVolumeSource']> = {
  medium?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  sizeLimit?: Resolver<Maybe<ResolversTypes['Quantity']>, ParentType, ContextType>;
};

export type EnvFromSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EnvFromSource'] = ResolversParentTypes['EnvFromSource']> = {
  configMapRef?: Resolver<Maybe<ResolversTypes['ConfigMapEnvSource']>, ParentType, ContextType>;
  prefix?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  secretRef?: Resolver<Maybe<ResolversTypes['SecretEnvSource']>, ParentType, ContextType>;
};

export type EnvVarResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EnvVar'] = ResolversParentTypes['EnvVar']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  value?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  valueFrom?: Resolver<Maybe<ResolversTypes['EnvVarSource']>, ParentType, ContextType>;
};

export type EnvVarSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EnvVarSource'] = ResolversParentTypes['EnvVarSource']> = {
  configMapKeyRef?: Resolver<Maybe<ResolversTypes['ConfigMapKeySelector']>, ParentType, ContextType>;
  fieldRef?: Resolver<Maybe<ResolversTypes['ObjectFieldSelector']>, ParentType, ContextType>;
  fileKeyRef?: Resolver<Maybe<ResolversTypes['FileKeySelector']>, ParentType, ContextType>;
  resourceFieldRef?: Resolver<Maybe<ResolversTypes['ResourceFieldSelector']>, ParentType, ContextType>;
  secretKeyRef?: Resolver<Maybe<ResolversTypes['SecretKeySelector']>, ParentType, ContextType>;
};

export type EphemeralContainerResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EphemeralContainer'] = ResolversParentTypes['EphemeralContainer']> = {
  args?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  command?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  env?: Resolver<Maybe<Array<ResolversTypes['EnvVar']>>, ParentType, ContextType>;
  envFrom?: Resolver<Maybe<Array<ResolversTypes['EnvFromSource']>>, ParentType, ContextType>;
  image?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  imagePullPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  lifecycle?: Resolver<Maybe<ResolversTypes['Lifecycle']>, ParentType, ContextType>;
  livenessProbe?: Resolver<Maybe<ResolversTypes['Probe']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  ports?: Resolver<Maybe<Array<ResolversTypes['ContainerPort']>>, ParentType, ContextType>;
  readinessProbe?: Resolver<Maybe<ResolversTypes['Probe']>, ParentType, ContextType>;
  resizePolicy?: Resolver<Maybe<Array<ResolversTypes['ContainerResizePolicy']>>, ParentType, ContextType>;
  resources?: Resolver<Maybe<ResolversTypes['ResourceRequirements']>, ParentType, ContextType>;
  restartPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  restartPolicyRules?: Resolver<Maybe<Array<ResolversTypes['ContainerRestartRule']>>, ParentType, ContextType>;
  securityContext?: Resolver<Maybe<ResolversTypes['SecurityContext']>, ParentType, ContextType>;
  startupProbe?: Resolver<Maybe<ResolversTypes['Probe']>, ParentType, ContextType>;
  stdin?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  stdinOnce?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  targetContainerName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  terminationMessagePath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  terminationMessagePolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  tty?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  volumeDevices?: Resolver<Maybe<Array<ResolversTypes['VolumeDevice']>>, ParentType, ContextType>;
  volumeMounts?: Resolver<Maybe<Array<ResolversTypes['VolumeMount']>>, ParentType, ContextType>;
  workingDir?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type EphemeralVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EphemeralVolumeSource'] = ResolversParentTypes['EphemeralVolumeSource']> = {
  volumeClaimTemplate?: Resolver<Maybe<ResolversTypes['PersistentVolumeClaimTemplate']>, ParentType, ContextType>;
};

export type EventResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Event'] = ResolversParentTypes['Event']> = {
  action?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  apiVersion?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  count?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  createdAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  eventTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  events?: Resolver<Maybe<ResolversTypes['EventConnection']>, ParentType, ContextType, Partial<EventEventsArgs>>;
  firstTimestamp?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  involvedObject?: Resolver<Maybe<ResolversTypes['ObjectReference']>, ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  lastSeen?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  lastTimestamp?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  metadata?: Resolver<ResolversTypes['ObjectMeta'], ParentType, ContextType>;
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  owners?: Resolver<Maybe<Array<ResolversTypes['Resource']>>, ParentType, ContextType>;
  raw?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType, Partial<EventRawArgs>>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  related?: Resolver<Maybe<ResolversTypes['ObjectReference']>, ParentType, ContextType>;
  reportingComponent?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reportingInstance?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  series?: Resolver<Maybe<ResolversTypes['EventSeries']>, ParentType, ContextType>;
  source?: Resolver<Maybe<ResolversTypes['EventSource']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  __isTypeOf?: IsTypeOfResolverFn<ParentType, ContextType>;
};

export type EventChangesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EventChanges'] = ResolversParentTypes['EventChanges']> = {
  removed?: Resolver<Array<ResolversTypes['DeletedResource']>, ParentType, ContextType>;
  reset?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  upserted?: Resolver<Array<ResolversTypes['Event']>, ParentType, ContextType>;
};

export type EventConnectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EventConnection'] = ResolversParentTypes['EventConnection']> = {
  edges?: Resolver<Array<ResolversTypes['EventEdge']>, ParentType, ContextType>;
  groupBy?: Resolver<Maybe<Array<ResolversTypes['EventTally']>>, ParentType, ContextType, RequireFields<EventConnectionGroupByArgs, 'field'>>;
  items?: Resolver<Array<ResolversTypes['Event']>, ParentType, ContextType>;
  pageInfo?: Resolver<ResolversTypes['PageInfo'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<EventConnectionSumArgs, 'field'>>;
  totalCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type EventEdgeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EventEdge'] = ResolversParentTypes['EventEdge']> = {
  cursor?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  node?: Resolver<ResolversTypes['Event'], ParentType, ContextType>;
};

export type EventSeriesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EventSeries'] = ResolversParentTypes['EventSeries']> = {
  count?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  lastObservedTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
};

export type EventSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EventSource'] = ResolversParentTypes['EventSource']> = {
  component?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  host?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type EventTallyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['EventTally'] = ResolversParentTypes['EventTally']> = {
  count?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<EventTallySumArgs, 'field'>>;
  value?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type ExecActionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ExecAction'] = ResolversParentTypes['ExecAction']> = {
  command?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type FcVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['FCVolumeSource'] = ResolversParentTypes['FCVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  lun?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  targetWWNs?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  wwids?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type FileKeySelectorResolvers<ContextType = Context, ParentType extends ResolversParentTypes['FileKeySelector'] = ResolversParentTypes['FileKeySelector']> = {
  key?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  volumeName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type FlexVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['FlexVolumeSource'] = ResolversParentTypes['FlexVolumeSource']> = {
  driver?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  options?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretRef?: Resolver<Maybe<ResolversTypes['LocalObjectReference']>, ParentType, ContextType>;
};

export type FlockerVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['FlockerVolumeSource'] = ResolversParentTypes['FlockerVolumeSource']> = {
  datasetName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  datasetUUID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type GcePersistentDiskVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GCEPersistentDiskVolumeSource'] = ResolversParentTypes['GCEPersistentDiskVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  partition?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  pdName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type GrpcActionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GRPCAction'] = ResolversParentTypes['GRPCAction']> = {
  port?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  service?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type GitJobResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJob'] = ResolversParentTypes['GitJob']> = {
  apiVersion?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  branch?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  commit?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  createdAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  events?: Resolver<Maybe<ResolversTypes['EventConnection']>, ParentType, ContextType, Partial<GitJobEventsArgs>>;
  finishedAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  jobStatus?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  jobs?: Resolver<Maybe<ResolversTypes['JobConnection']>, ParentType, ContextType, Partial<GitJobJobsArgs>>;
  kind?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  metadata?: Resolver<ResolversTypes['ObjectMeta'], ParentType, ContextType>;
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  owners?: Resolver<Maybe<Array<ResolversTypes['Resource']>>, ParentType, ContextType>;
  raw?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType, Partial<GitJobRawArgs>>;
  repo?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  run?: Resolver<Maybe<ResolversTypes['GitJobRun']>, ParentType, ContextType, Partial<GitJobRunArgs>>;
  runPhase?: Resolver<Maybe<ResolversTypes['RunPhase']>, ParentType, ContextType>;
  runs?: Resolver<Maybe<Array<ResolversTypes['GitJobRun']>>, ParentType, ContextType>;
  spec?: Resolver<Maybe<ResolversTypes['GitJobSpec']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['GitJobStatus']>, ParentType, ContextType>;
  __isTypeOf?: IsTypeOfResolverFn<ParentType, ContextType>;
};

export type GitJobChangesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobChanges'] = ResolversParentTypes['GitJobChanges']> = {
  removed?: Resolver<Array<ResolversTypes['DeletedResource']>, ParentType, ContextType>;
  reset?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  upserted?: Resolver<Array<ResolversTypes['GitJob']>, ParentType, ContextType>;
};

export type GitJobConnectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobConnection'] = ResolversParentTypes['GitJobConnection']> = {
  edges?: Resolver<Array<ResolversTypes['GitJobEdge']>, ParentType, ContextType>;
  groupBy?: Resolver<Maybe<Array<ResolversTypes['GitJobTally']>>, ParentType, ContextType, RequireFields<GitJobConnectionGroupByArgs, 'field'>>;
  items?: Resolver<Array<ResolversTypes['GitJob']>, ParentType, ContextType>;
  pageInfo?: Resolver<ResolversTypes['PageInfo'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<GitJobConnectionSumArgs, 'field'>>;
  totalCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type GitJobEdgeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobEdge'] = ResolversParentTypes['GitJobEdge']> = {
  cursor?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  node?: Resolver<ResolversTypes['GitJob'], ParentType, ContextType>;
};

export type GitJobRunResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobRun'] = ResolversParentTypes['GitJobRun']> = {
  commit?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  done?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  finishedAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  generation?: Resolver<ResolversTypes['Int64'], ParentType, ContextType>;
  gitJob?: Resolver<Maybe<ResolversTypes['GitJob']>, ParentType, ContextType>;
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  job?: Resolver<Maybe<ResolversTypes['Job']>, ParentType, ContextType>;
  logs?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType, Partial<GitJobRunLogsArgs>>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  phase?: Resolver<ResolversTypes['RunPhase'], ParentType, ContextType>;
  startedAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
};

export type GitJobSpecResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobSpec'] = ResolversParentTypes['GitJobSpec']> = {
  forceUpdateGeneration?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  git?: Resolver<Maybe<ResolversTypes['GitJobSpecGit']>, ParentType, ContextType>;
  jobSpec?: Resolver<Maybe<ResolversTypes['JobSpec']>, ParentType, ContextType>;
  syncInterval?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
};

export type GitJobSpecGitResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobSpecGit'] = ResolversParentTypes['GitJobSpecGit']> = {
  branch?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  caBundle?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  clientSecretName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  insecureSkipTLSVerify?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  onTag?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  provider?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  repo?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  revision?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  secret?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type GitJobStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobStatus'] = ResolversParentTypes['GitJobStatus']> = {
  commit?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  conditions?: Resolver<Maybe<Array<ResolversTypes['GitJobStatusConditions']>>, ParentType, ContextType>;
  event?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  hookId?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  jobStatus?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  lastExecutedCommit?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  lastSyncedTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  observedGeneration?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  secretToken?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  updateGeneration?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
};

export type GitJobStatusConditionsResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobStatusConditions'] = ResolversParentTypes['GitJobStatusConditions']> = {
  lastTransitionTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  lastUpdateTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type GitJobTallyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitJobTally'] = ResolversParentTypes['GitJobTally']> = {
  count?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<GitJobTallySumArgs, 'field'>>;
  value?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type GitRepoVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GitRepoVolumeSource'] = ResolversParentTypes['GitRepoVolumeSource']> = {
  directory?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  repository?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  revision?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type GlusterfsVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['GlusterfsVolumeSource'] = ResolversParentTypes['GlusterfsVolumeSource']> = {
  endpoints?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type HttpGetActionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['HTTPGetAction'] = ResolversParentTypes['HTTPGetAction']> = {
  host?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  httpHeaders?: Resolver<Maybe<Array<ResolversTypes['HTTPHeader']>>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  port?: Resolver<Maybe<ResolversTypes['IntOrString']>, ParentType, ContextType>;
  scheme?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type HttpHeaderResolvers<ContextType = Context, ParentType extends ResolversParentTypes['HTTPHeader'] = ResolversParentTypes['HTTPHeader']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  value?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type HostAliasResolvers<ContextType = Context, ParentType extends ResolversParentTypes['HostAlias'] = ResolversParentTypes['HostAlias']> = {
  hostnames?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  ip?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type HostIpResolvers<ContextType = Context, ParentType extends ResolversParentTypes['HostIP'] = ResolversParentTypes['HostIP']> = {
  ip?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type HostPathVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['HostPathVolumeSource'] = ResolversParentTypes['HostPathVolumeSource']> = {
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type IscsiVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ISCSIVolumeSource'] = ResolversParentTypes['ISCSIVolumeSource']> = {
  chapAuthDiscovery?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  chapAuthSession?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  initiatorName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  iqn?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  iscsiInterface?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  lun?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  portals?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretRef?: Resolver<Maybe<ResolversTypes['LocalObjectReference']>, ParentType, ContextType>;
  targetPortal?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ImageVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ImageVolumeSource'] = ResolversParentTypes['ImageVolumeSource']> = {
  pullPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reference?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export interface Int64ScalarConfig extends GraphQLScalarTypeConfig<ResolversTypes['Int64'], any> {
  name: 'Int64';
}

export interface IntOrStringScalarConfig extends GraphQLScalarTypeConfig<ResolversTypes['IntOrString'], any> {
  name: 'IntOrString';
}

export interface JsonScalarConfig extends GraphQLScalarTypeConfig<ResolversTypes['JSON'], any> {
  name: 'JSON';
}

export type JobResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Job'] = ResolversParentTypes['Job']> = {
  apiVersion?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  createdAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  events?: Resolver<Maybe<ResolversTypes['EventConnection']>, ParentType, ContextType, Partial<JobEventsArgs>>;
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  metadata?: Resolver<ResolversTypes['ObjectMeta'], ParentType, ContextType>;
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  owners?: Resolver<Maybe<Array<ResolversTypes['Resource']>>, ParentType, ContextType>;
  pods?: Resolver<Maybe<ResolversTypes['PodConnection']>, ParentType, ContextType, Partial<JobPodsArgs>>;
  raw?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType, Partial<JobRawArgs>>;
  spec?: Resolver<Maybe<ResolversTypes['JobSpec']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['JobStatus']>, ParentType, ContextType>;
  statusText?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  __isTypeOf?: IsTypeOfResolverFn<ParentType, ContextType>;
};

export type JobChangesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['JobChanges'] = ResolversParentTypes['JobChanges']> = {
  removed?: Resolver<Array<ResolversTypes['DeletedResource']>, ParentType, ContextType>;
  reset?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  upserted?: Resolver<Array<ResolversTypes['Job']>, ParentType, ContextType>;
};

export type JobConditionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['JobCondition'] = ResolversParentTypes['JobCondition']> = {
  lastProbeTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  lastTransitionTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type JobConnectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['JobConnection'] = ResolversParentTypes['JobConnection']> = {
  edges?: Resolver<Array<ResolversTypes['JobEdge']>, ParentType, ContextType>;
  groupBy?: Resolver<Maybe<Array<ResolversTypes['JobTally']>>, ParentType, ContextType, RequireFields<JobConnectionGroupByArgs, 'field'>>;
  items?: Resolver<Array<ResolversTypes['Job']>, ParentType, ContextType>;
  pageInfo?: Resolver<ResolversTypes['PageInfo'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<JobConnectionSumArgs, 'field'>>;
  totalCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type JobEdgeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['JobEdge'] = ResolversParentTypes['JobEdge']> = {
  cursor?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  node?: Resolver<ResolversTypes['Job'], ParentType, ContextType>;
};

export type JobSpecResolvers<ContextType = Context, ParentType extends ResolversParentTypes['JobSpec'] = ResolversParentTypes['JobSpec']> = {
  activeDeadlineSeconds?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  backoffLimit?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  backoffLimitPerIndex?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  completionMode?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  completions?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  managedBy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  manualSelector?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  maxFailedIndexes?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  parallelism?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  podFailurePolicy?: Resolver<Maybe<ResolversTypes['PodFailurePolicy']>, ParentType, ContextType>;
  podReplacementPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  selector?: Resolver<Maybe<ResolversTypes['LabelSelector']>, ParentType, ContextType>;
  successPolicy?: Resolver<Maybe<ResolversTypes['SuccessPolicy']>, ParentType, ContextType>;
  suspend?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  template?: Resolver<Maybe<ResolversTypes['PodTemplateSpec']>, ParentType, ContextType>;
  ttlSecondsAfterFinished?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
};

export type JobStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['JobStatus'] = ResolversParentTypes['JobStatus']> = {
  active?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  completedIndexes?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  completionTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  conditions?: Resolver<Maybe<Array<ResolversTypes['JobCondition']>>, ParentType, ContextType>;
  failed?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  failedIndexes?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  ready?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  startTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  succeeded?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  terminating?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  uncountedTerminatedPods?: Resolver<Maybe<ResolversTypes['UncountedTerminatedPods']>, ParentType, ContextType>;
};

export type JobTallyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['JobTally'] = ResolversParentTypes['JobTally']> = {
  count?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<JobTallySumArgs, 'field'>>;
  value?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type KeyToPathResolvers<ContextType = Context, ParentType extends ResolversParentTypes['KeyToPath'] = ResolversParentTypes['KeyToPath']> = {
  key?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  mode?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type LabelSelectorResolvers<ContextType = Context, ParentType extends ResolversParentTypes['LabelSelector'] = ResolversParentTypes['LabelSelector']> = {
  matchExpressions?: Resolver<Maybe<Array<ResolversTypes['LabelSelectorRequirement']>>, ParentType, ContextType>;
  matchLabels?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type LabelSelectorRequirementResolvers<ContextType = Context, ParentType extends ResolversParentTypes['LabelSelectorRequirement'] = ResolversParentTypes['LabelSelectorRequirement']> = {
  key?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  operator?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  values?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type LifecycleResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Lifecycle'] = ResolversParentTypes['Lifecycle']> = {
  postStart?: Resolver<Maybe<ResolversTypes['LifecycleHandler']>, ParentType, ContextType>;
  preStop?: Resolver<Maybe<ResolversTypes['LifecycleHandler']>, ParentType, ContextType>;
  stopSignal?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type LifecycleHandlerResolvers<ContextType = Context, ParentType extends ResolversParentTypes['LifecycleHandler'] = ResolversParentTypes['LifecycleHandler']> = {
  exec?: Resolver<Maybe<ResolversTypes['ExecAction']>, ParentType, ContextType>;
  httpGet?: Resolver<Maybe<ResolversTypes['HTTPGetAction']>, ParentType, ContextType>;
  sleep?: Resolver<Maybe<ResolversTypes['SleepAction']>, ParentType, ContextType>;
  tcpSocket?: Resolver<Maybe<ResolversTypes['TCPSocketAction']>, ParentType, ContextType>;
};

export type LinuxContainerUserResolvers<ContextType = Context, ParentType extends ResolversParentTypes['LinuxContainerUser'] = ResolversParentTypes['LinuxContainerUser']> = {
  gid?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  supplementalGroups?: Resolver<Maybe<Array<ResolversTypes['Int64']>>, ParentType, ContextType>;
  uid?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
};

export type LocalObjectReferenceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['LocalObjectReference'] = ResolversParentTypes['LocalObjectReference']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ManagedFieldsEntryResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ManagedFieldsEntry'] = ResolversParentTypes['ManagedFieldsEntry']> = {
  apiVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  fieldsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  fieldsV1?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  manager?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  operation?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  subresource?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  time?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
};

export type MutationResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Mutation'] = ResolversParentTypes['Mutation']> = {
  applyGitJob?: Resolver<Maybe<ResolversTypes['GitJob']>, ParentType, ContextType, RequireFields<MutationApplyGitJobArgs, 'fieldManager' | 'input'>>;
  createGitJob?: Resolver<Maybe<ResolversTypes['GitJob']>, ParentType, ContextType, RequireFields<MutationCreateGitJobArgs, 'input'>>;
  deleteGitJob?: Resolver<Maybe<ResolversTypes['DeletedResource']>, ParentType, ContextType, RequireFields<MutationDeleteGitJobArgs, 'name' | 'namespace'>>;
  patchGitJob?: Resolver<Maybe<ResolversTypes['GitJob']>, ParentType, ContextType, RequireFields<MutationPatchGitJobArgs, 'name' | 'namespace' | 'patch'>>;
  triggerGitJob?: Resolver<Maybe<ResolversTypes['GitJobRun']>, ParentType, ContextType, RequireFields<MutationTriggerGitJobArgs, 'name' | 'namespace'>>;
};

export type NfsVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NFSVolumeSource'] = ResolversParentTypes['NFSVolumeSource']> = {
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  server?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type NamespaceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Namespace'] = ResolversParentTypes['Namespace']> = {
  apiVersion?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  createdAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  events?: Resolver<Maybe<ResolversTypes['EventConnection']>, ParentType, ContextType, Partial<NamespaceEventsArgs>>;
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  metadata?: Resolver<ResolversTypes['ObjectMeta'], ParentType, ContextType>;
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  owners?: Resolver<Maybe<Array<ResolversTypes['Resource']>>, ParentType, ContextType>;
  raw?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType, Partial<NamespaceRawArgs>>;
  spec?: Resolver<Maybe<ResolversTypes['NamespaceSpec']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['NamespaceStatus']>, ParentType, ContextType>;
  __isTypeOf?: IsTypeOfResolverFn<ParentType, ContextType>;
};

export type NamespaceChangesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NamespaceChanges'] = ResolversParentTypes['NamespaceChanges']> = {
  removed?: Resolver<Array<ResolversTypes['DeletedResource']>, ParentType, ContextType>;
  reset?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  upserted?: Resolver<Array<ResolversTypes['Namespace']>, ParentType, ContextType>;
};

export type NamespaceConditionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NamespaceCondition'] = ResolversParentTypes['NamespaceCondition']> = {
  lastTransitionTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type NamespaceConnectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NamespaceConnection'] = ResolversParentTypes['NamespaceConnection']> = {
  edges?: Resolver<Array<ResolversTypes['NamespaceEdge']>, ParentType, ContextType>;
  groupBy?: Resolver<Maybe<Array<ResolversTypes['NamespaceTally']>>, ParentType, ContextType, RequireFields<NamespaceConnectionGroupByArgs, 'field'>>;
  items?: Resolver<Array<ResolversTypes['Namespace']>, ParentType, ContextType>;
  pageInfo?: Resolver<ResolversTypes['PageInfo'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<NamespaceConnectionSumArgs, 'field'>>;
  totalCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type NamespaceEdgeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NamespaceEdge'] = ResolversParentTypes['NamespaceEdge']> = {
  cursor?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  node?: Resolver<ResolversTypes['Namespace'], ParentType, ContextType>;
};

export type NamespaceSpecResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NamespaceSpec'] = ResolversParentTypes['NamespaceSpec']> = {
  finalizers?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type NamespaceStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NamespaceStatus'] = ResolversParentTypes['NamespaceStatus']> = {
  conditions?: Resolver<Maybe<Array<ResolversTypes['NamespaceCondition']>>, ParentType, ContextType>;
  phase?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type NamespaceTallyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NamespaceTally'] = ResolversParentTypes['NamespaceTally']> = {
  count?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<NamespaceTallySumArgs, 'field'>>;
  value?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type NodeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Node'] = ResolversParentTypes['Node']> = {
  apiVersion?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  cpuAllocatable?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType>;
  cpuCapacity?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType>;
  createdAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  events?: Resolver<Maybe<ResolversTypes['EventConnection']>, ParentType, ContextType, Partial<NodeEventsArgs>>;
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  instanceType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  internalIP?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  kubeletVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  memoryAllocatable?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType>;
  memoryCapacity?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType>;
  metadata?: Resolver<ResolversTypes['ObjectMeta'], ParentType, ContextType>;
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  owners?: Resolver<Maybe<Array<ResolversTypes['Resource']>>, ParentType, ContextType>;
  pods?: Resolver<Maybe<ResolversTypes['PodConnection']>, ParentType, ContextType, Partial<NodePodsArgs>>;
  raw?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType, Partial<NodeRawArgs>>;
  ready?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  resource?: Resolver<Maybe<ResolversTypes['NodeResource']>, ParentType, ContextType, RequireFields<NodeResourceArgs, 'name'>>;
  roles?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  schedulable?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  spec?: Resolver<Maybe<ResolversTypes['NodeSpec']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['NodeStatus']>, ParentType, ContextType>;
  statusText?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  zone?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  __isTypeOf?: IsTypeOfResolverFn<ParentType, ContextType>;
};

export type NodeAddressResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeAddress'] = ResolversParentTypes['NodeAddress']> = {
  address?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type NodeAffinityResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeAffinity'] = ResolversParentTypes['NodeAffinity']> = {
  preferredDuringSchedulingIgnoredDuringExecution?: Resolver<Maybe<Array<ResolversTypes['PreferredSchedulingTerm']>>, ParentType, ContextType>;
  requiredDuringSchedulingIgnoredDuringExecution?: Resolver<Maybe<ResolversTypes['NodeSelector']>, ParentType, ContextType>;
};

export type NodeChangesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeChanges'] = ResolversParentTypes['NodeChanges']> = {
  removed?: Resolver<Array<ResolversTypes['DeletedResource']>, ParentType, ContextType>;
  reset?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  upserted?: Resolver<Array<ResolversTypes['Node']>, ParentType, ContextType>;
};

export type NodeConditionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeCondition'] = ResolversParentTypes['NodeCondition']> = {
  lastHeartbeatTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  lastTransitionTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type NodeConfigSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeConfigSource'] = ResolversParentTypes['NodeConfigSource']> = {
  configMap?: Resolver<Maybe<ResolversTypes['ConfigMapNodeConfigSource']>, ParentType, ContextType>;
};

export type NodeConfigStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeConfigStatus'] = ResolversParentTypes['NodeConfigStatus']> = {
  active?: Resolver<Maybe<ResolversTypes['NodeConfigSource']>, ParentType, ContextType>;
  assigned?: Resolver<Maybe<ResolversTypes['NodeConfigSource']>, ParentType, ContextType>;
  error?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  lastKnownGood?: Resolver<Maybe<ResolversTypes['NodeConfigSource']>, ParentType, ContextType>;
};

export type NodeConnectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeConnection'] = ResolversParentTypes['NodeConnection']> = {
  edges?: Resolver<Array<ResolversTypes['NodeEdge']>, ParentType, ContextType>;
  groupBy?: Resolver<Maybe<Array<ResolversTypes['NodeTally']>>, ParentType, ContextType, RequireFields<NodeConnectionGroupByArgs, 'field'>>;
  items?: Resolver<Array<ResolversTypes['Node']>, ParentType, ContextType>;
  pageInfo?: Resolver<ResolversTypes['PageInfo'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<NodeConnectionSumArgs, 'field'>>;
  totalCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type NodeDaemonEndpointsResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeDaemonEndpoints'] = ResolversParentTypes['NodeDaemonEndpoints']> = {
  kubeletEndpoint?: Resolver<Maybe<ResolversTypes['DaemonEndpoint']>, ParentType, ContextType>;
};

export type NodeEdgeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeEdge'] = ResolversParentTypes['NodeEdge']> = {
  cursor?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  node?: Resolver<ResolversTypes['Node'], ParentType, ContextType>;
};

export type NodeFeaturesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeFeatures'] = ResolversParentTypes['NodeFeatures']> = {
  supplementalGroupsPolicy?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type NodeResourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeResource'] = ResolversParentTypes['NodeResource']> = {
  allocatable?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType>;
  capacity?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType>;
  limits?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType>;
  requested?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType>;
};

export type NodeRuntimeHandlerResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeRuntimeHandler'] = ResolversParentTypes['NodeRuntimeHandler']> = {
  features?: Resolver<Maybe<ResolversTypes['NodeRuntimeHandlerFeatures']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type NodeRuntimeHandlerFeaturesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeRuntimeHandlerFeatures'] = ResolversParentTypes['NodeRuntimeHandlerFeatures']> = {
  recursiveReadOnlyMounts?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  userNamespaces?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type NodeSelectorResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeSelector'] = ResolversParentTypes['NodeSelector']> = {
  nodeSelectorTerms?: Resolver<Maybe<Array<ResolversTypes['NodeSelectorTerm']>>, ParentType, ContextType>;
};

export type NodeSelectorRequirementResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeSelectorRequirement'] = ResolversParentTypes['NodeSelectorRequirement']> = {
  key?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  operator?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  values?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type NodeSelectorTermResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeSelectorTerm'] = ResolversParentTypes['NodeSelectorTerm']> = {
  matchExpressions?: Resolver<Maybe<Array<ResolversTypes['NodeSelectorRequirement']>>, ParentType, ContextType>;
  matchFields?: Resolver<Maybe<Array<ResolversTypes['NodeSelectorRequirement']>>, ParentType, ContextType>;
};

export type NodeSpecResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeSpec'] = ResolversParentTypes['NodeSpec']> = {
  configSource?: Resolver<Maybe<ResolversTypes['NodeConfigSource']>, ParentType, ContextType>;
  externalID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  podCIDR?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  podCIDRs?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  providerID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  taints?: Resolver<Maybe<Array<ResolversTypes['Taint']>>, ParentType, ContextType>;
  unschedulable?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type NodeStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeStatus'] = ResolversParentTypes['NodeStatus']> = {
  addresses?: Resolver<Maybe<Array<ResolversTypes['NodeAddress']>>, ParentType, ContextType>;
  allocatable?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  capacity?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  conditions?: Resolver<Maybe<Array<ResolversTypes['NodeCondition']>>, ParentType, ContextType>;
  config?: Resolver<Maybe<ResolversTypes['NodeConfigStatus']>, ParentType, ContextType>;
  daemonEndpoints?: Resolver<Maybe<ResolversTypes['NodeDaemonEndpoints']>, ParentType, ContextType>;
  features?: Resolver<Maybe<ResolversTypes['NodeFeatures']>, ParentType, ContextType>;
  images?: Resolver<Maybe<Array<ResolversTypes['ContainerImage']>>, ParentType, ContextType>;
  nodeInfo?: Resolver<Maybe<ResolversTypes['NodeSystemInfo']>, ParentType, ContextType>;
  phase?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  runtimeHandlers?: Resolver<Maybe<Array<ResolversTypes['NodeRuntimeHandler']>>, ParentType, ContextType>;
  volumesAttached?: Resolver<Maybe<Array<ResolversTypes['AttachedVolume']>>, ParentType, ContextType>;
  volumesInUse?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type NodeSwapStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeSwapStatus'] = ResolversParentTypes['NodeSwapStatus']> = {
  capacity?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
};

export type NodeSystemInfoResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeSystemInfo'] = ResolversParentTypes['NodeSystemInfo']> = {
  architecture?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  bootID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  containerRuntimeVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kernelVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kubeProxyVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kubeletVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  machineID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  operatingSystem?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  osImage?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  swap?: Resolver<Maybe<ResolversTypes['NodeSwapStatus']>, ParentType, ContextType>;
  systemUUID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type NodeTallyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['NodeTally'] = ResolversParentTypes['NodeTally']> = {
  count?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<NodeTallySumArgs, 'field'>>;
  value?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type ObjectFieldSelectorResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ObjectFieldSelector'] = ResolversParentTypes['ObjectFieldSelector']> = {
  apiVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  fieldPath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ObjectMetaResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ObjectMeta'] = ResolversParentTypes['ObjectMeta']> = {
  annotations?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  clusterName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  creationTimestamp?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  deletionGracePeriodSeconds?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  deletionTimestamp?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  finalizers?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  generateName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  generation?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  labels?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  managedFields?: Resolver<Maybe<Array<ResolversTypes['ManagedFieldsEntry']>>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  ownerReferences?: Resolver<Maybe<Array<ResolversTypes['OwnerReference']>>, ParentType, ContextType>;
  resourceVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  selfLink?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  uid?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ObjectReferenceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ObjectReference'] = ResolversParentTypes['ObjectReference']> = {
  apiVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  fieldPath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kind?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  uid?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type OwnerReferenceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['OwnerReference'] = ResolversParentTypes['OwnerReference']> = {
  apiVersion?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  blockOwnerDeletion?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  controller?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  kind?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  uid?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PageInfoResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PageInfo'] = ResolversParentTypes['PageInfo']> = {
  endCursor?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  hasNextPage?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
};

export type PersistentVolumeClaimSpecResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PersistentVolumeClaimSpec'] = ResolversParentTypes['PersistentVolumeClaimSpec']> = {
  accessModes?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  dataSource?: Resolver<Maybe<ResolversTypes['TypedLocalObjectReference']>, ParentType, ContextType>;
  dataSourceRef?: Resolver<Maybe<ResolversTypes['TypedObjectReference']>, ParentType, ContextType>;
  resources?: Resolver<Maybe<ResolversTypes['VolumeResourceRequirements']>, ParentType, ContextType>;
  selector?: Resolver<Maybe<ResolversTypes['LabelSelector']>, ParentType, ContextType>;
  storageClassName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  volumeAttributesClassName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  volumeMode?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  volumeName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PersistentVolumeClaimTemplateResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PersistentVolumeClaimTemplate'] = ResolversParentTypes['PersistentVolumeClaimTemplate']> = {
  metadata?: Resolver<Maybe<ResolversTypes['ObjectMeta']>, ParentType, ContextType>;
  spec?: Resolver<Maybe<ResolversTypes['PersistentVolumeClaimSpec']>, ParentType, ContextType>;
};

export type PersistentVolumeClaimVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PersistentVolumeClaimVolumeSource'] = ResolversParentTypes['PersistentVolumeClaimVolumeSource']> = {
  claimName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type PhotonPersistentDiskVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PhotonPersistentDiskVolumeSource'] = ResolversParentTypes['PhotonPersistentDiskVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  pdID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Pod'] = ResolversParentTypes['Pod']> = {
  apiVersion?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  createdAt?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  events?: Resolver<Maybe<ResolversTypes['EventConnection']>, ParentType, ContextType, Partial<PodEventsArgs>>;
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  logs?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType, Partial<PodLogsArgs>>;
  metadata?: Resolver<ResolversTypes['ObjectMeta'], ParentType, ContextType>;
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  node?: Resolver<Maybe<ResolversTypes['Node']>, ParentType, ContextType>;
  nodeName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  owners?: Resolver<Maybe<Array<ResolversTypes['Resource']>>, ParentType, ContextType>;
  phase?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  raw?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType, Partial<PodRawArgs>>;
  restarts?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  spec?: Resolver<Maybe<ResolversTypes['PodSpec']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['PodStatus']>, ParentType, ContextType>;
  statusText?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  __isTypeOf?: IsTypeOfResolverFn<ParentType, ContextType>;
};

export type PodAffinityResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodAffinity'] = ResolversParentTypes['PodAffinity']> = {
  preferredDuringSchedulingIgnoredDuringExecution?: Resolver<Maybe<Array<ResolversTypes['WeightedPodAffinityTerm']>>, ParentType, ContextType>;
  requiredDuringSchedulingIgnoredDuringExecution?: Resolver<Maybe<Array<ResolversTypes['PodAffinityTerm']>>, ParentType, ContextType>;
};

export type PodAffinityTermResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodAffinityTerm'] = ResolversParentTypes['PodAffinityTerm']> = {
  labelSelector?: Resolver<Maybe<ResolversTypes['LabelSelector']>, ParentType, ContextType>;
  matchLabelKeys?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  mismatchLabelKeys?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  namespaceSelector?: Resolver<Maybe<ResolversTypes['LabelSelector']>, ParentType, ContextType>;
  namespaces?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  topologyKey?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodAntiAffinityResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodAntiAffinity'] = ResolversParentTypes['PodAntiAffinity']> = {
  preferredDuringSchedulingIgnoredDuringExecution?: Resolver<Maybe<Array<ResolversTypes['WeightedPodAffinityTerm']>>, ParentType, ContextType>;
  requiredDuringSchedulingIgnoredDuringExecution?: Resolver<Maybe<Array<ResolversTypes['PodAffinityTerm']>>, ParentType, ContextType>;
};

export type PodCertificateProjectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodCertificateProjection'] = ResolversParentTypes['PodCertificateProjection']> = {
  certificateChainPath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  credentialBundlePath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  keyPath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  keyType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  maxExpirationSeconds?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  signerName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodChangesResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodChanges'] = ResolversParentTypes['PodChanges']> = {
  removed?: Resolver<Array<ResolversTypes['DeletedResource']>, ParentType, ContextType>;
  reset?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  upserted?: Resolver<Array<ResolversTypes['Pod']>, ParentType, ContextType>;
};

export type PodConditionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodCondition'] = ResolversParentTypes['PodCondition']> = {
  lastProbeTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  lastTransitionTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  observedGeneration?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  status?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodConnectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodConnection'] = ResolversParentTypes['PodConnection']> = {
  edges?: Resolver<Array<ResolversTypes['PodEdge']>, ParentType, ContextType>;
  groupBy?: Resolver<Maybe<Array<ResolversTypes['PodTally']>>, ParentType, ContextType, RequireFields<PodConnectionGroupByArgs, 'field'>>;
  items?: Resolver<Array<ResolversTypes['Pod']>, ParentType, ContextType>;
  pageInfo?: Resolver<ResolversTypes['PageInfo'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<PodConnectionSumArgs, 'field'>>;
  totalCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type PodDnsConfigResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodDNSConfig'] = ResolversParentTypes['PodDNSConfig']> = {
  nameservers?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  options?: Resolver<Maybe<Array<ResolversTypes['PodDNSConfigOption']>>, ParentType, ContextType>;
  searches?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type PodDnsConfigOptionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodDNSConfigOption'] = ResolversParentTypes['PodDNSConfigOption']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  value?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodEdgeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodEdge'] = ResolversParentTypes['PodEdge']> = {
  cursor?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  node?: Resolver<ResolversTypes['Pod'], ParentType, ContextType>;
};

export type PodExtendedResourceClaimStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodExtendedResourceClaimStatus'] = ResolversParentTypes['PodExtendedResourceClaimStatus']> = {
  requestMappings?: Resolver<Maybe<Array<ResolversTypes['ContainerExtendedResourceRequest']>>, ParentType, ContextType>;
  resourceClaimName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodFailurePolicyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodFailurePolicy'] = ResolversParentTypes['PodFailurePolicy']> = {
  rules?: Resolver<Maybe<Array<ResolversTypes['PodFailurePolicyRule']>>, ParentType, ContextType>;
};

export type PodFailurePolicyOnExitCodesRequirementResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodFailurePolicyOnExitCodesRequirement'] = ResolversParentTypes['PodFailurePolicyOnExitCodesRequirement']> = {
  containerName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  operator?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  values?: Resolver<Maybe<Array<ResolversTypes['Int']>>, ParentType, ContextType>;
};

export type PodFailurePolicyOnPodConditionsPatternResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodFailurePolicyOnPodConditionsPattern'] = ResolversParentTypes['PodFailurePolicyOnPodConditionsPattern']> = {
  status?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodFailurePolicyRuleResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodFailurePolicyRule'] = ResolversParentTypes['PodFailurePolicyRule']> = {
  action?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  onExitCodes?: Resolver<Maybe<ResolversTypes['PodFailurePolicyOnExitCodesRequirement']>, ParentType, ContextType>;
  onPodConditions?: Resolver<Maybe<Array<ResolversTypes['PodFailurePolicyOnPodConditionsPattern']>>, ParentType, ContextType>;
};

export type PodIpResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodIP'] = ResolversParentTypes['PodIP']> = {
  ip?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodOsResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodOS'] = ResolversParentTypes['PodOS']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodReadinessGateResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodReadinessGate'] = ResolversParentTypes['PodReadinessGate']> = {
  conditionType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodResourceClaimResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodResourceClaim'] = ResolversParentTypes['PodResourceClaim']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceClaimName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceClaimTemplateName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodResourceClaimStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodResourceClaimStatus'] = ResolversParentTypes['PodResourceClaimStatus']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceClaimName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodSchedulingGateResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodSchedulingGate'] = ResolversParentTypes['PodSchedulingGate']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PodSecurityContextResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodSecurityContext'] = ResolversParentTypes['PodSecurityContext']> = {
  appArmorProfile?: Resolver<Maybe<ResolversTypes['AppArmorProfile']>, ParentType, ContextType>;
  fsGroup?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  fsGroupChangePolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  runAsGroup?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  runAsNonRoot?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  runAsUser?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  seLinuxChangePolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  seLinuxOptions?: Resolver<Maybe<ResolversTypes['SELinuxOptions']>, ParentType, ContextType>;
  seccompProfile?: Resolver<Maybe<ResolversTypes['SeccompProfile']>, ParentType, ContextType>;
  supplementalGroups?: Resolver<Maybe<Array<ResolversTypes['Int64']>>, ParentType, ContextType>;
  supplementalGroupsPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  sysctls?: Resolver<Maybe<Array<ResolversTypes['Sysctl']>>, ParentType, ContextType>;
  windowsOptions?: Resolver<Maybe<ResolversTypes['WindowsSecurityContextOptions']>, ParentType, ContextType>;
};

export type PodSpecResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodSpec'] = ResolversParentTypes['PodSpec']> = {
  activeDeadlineSeconds?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  affinity?: Resolver<Maybe<ResolversTypes['Affinity']>, ParentType, ContextType>;
  automountServiceAccountToken?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  containers?: Resolver<Maybe<Array<ResolversTypes['Container']>>, ParentType, ContextType>;
  dnsConfig?: Resolver<Maybe<ResolversTypes['PodDNSConfig']>, ParentType, ContextType>;
  dnsPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  enableServiceLinks?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  ephemeralContainers?: Resolver<Maybe<Array<ResolversTypes['EphemeralContainer']>>, ParentType, ContextType>;
  hostAliases?: Resolver<Maybe<Array<ResolversTypes['HostAlias']>>, ParentType, ContextType>;
  hostIPC?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  hostNetwork?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  hostPID?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  hostUsers?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  hostname?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  hostnameOverride?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  imagePullSecrets?: Resolver<Maybe<Array<ResolversTypes['LocalObjectReference']>>, ParentType, ContextType>;
  initContainers?: Resolver<Maybe<Array<ResolversTypes['Container']>>, ParentType, ContextType>;
  nodeName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  nodeSelector?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  os?: Resolver<Maybe<ResolversTypes['PodOS']>, ParentType, ContextType>;
  overhead?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  preemptionPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  priority?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  priorityClassName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readinessGates?: Resolver<Maybe<Array<ResolversTypes['PodReadinessGate']>>, ParentType, ContextType>;
  resourceClaims?: Resolver<Maybe<Array<ResolversTypes['PodResourceClaim']>>, ParentType, ContextType>;
  resources?: Resolver<Maybe<ResolversTypes['ResourceRequirements']>, ParentType, ContextType>;
  restartPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  runtimeClassName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  schedulerName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  schedulingGates?: Resolver<Maybe<Array<ResolversTypes['PodSchedulingGate']>>, ParentType, ContextType>;
  securityContext?: Resolver<Maybe<ResolversTypes['PodSecurityContext']>, ParentType, ContextType>;
  serviceAccount?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  serviceAccountName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  setHostnameAsFQDN?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  shareProcessNamespace?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  subdomain?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  terminationGracePeriodSeconds?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  tolerations?: Resolver<Maybe<Array<ResolversTypes['Toleration']>>, ParentType, ContextType>;
  topologySpreadConstraints?: Resolver<Maybe<Array<ResolversTypes['TopologySpreadConstraint']>>, ParentType, ContextType>;
  volumes?: Resolver<Maybe<Array<ResolversTypes['Volume']>>, ParentType, ContextType>;
};

export type PodStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodStatus'] = ResolversParentTypes['PodStatus']> = {
  conditions?: Resolver<Maybe<Array<ResolversTypes['PodCondition']>>, ParentType, ContextType>;
  containerStatuses?: Resolver<Maybe<Array<ResolversTypes['ContainerStatus']>>, ParentType, ContextType>;
  ephemeralContainerStatuses?: Resolver<Maybe<Array<ResolversTypes['ContainerStatus']>>, ParentType, ContextType>;
  extendedResourceClaimStatus?: Resolver<Maybe<ResolversTypes['PodExtendedResourceClaimStatus']>, ParentType, ContextType>;
  hostIP?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  hostIPs?: Resolver<Maybe<Array<ResolversTypes['HostIP']>>, ParentType, ContextType>;
  initContainerStatuses?: Resolver<Maybe<Array<ResolversTypes['ContainerStatus']>>, ParentType, ContextType>;
  message?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  nominatedNodeName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  observedGeneration?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  phase?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  podIP?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  podIPs?: Resolver<Maybe<Array<ResolversTypes['PodIP']>>, ParentType, ContextType>;
  qosClass?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resize?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceClaimStatuses?: Resolver<Maybe<Array<ResolversTypes['PodResourceClaimStatus']>>, ParentType, ContextType>;
  startTime?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
};

export type PodTallyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodTally'] = ResolversParentTypes['PodTally']> = {
  count?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  sum?: Resolver<Maybe<ResolversTypes['Float']>, ParentType, ContextType, RequireFields<PodTallySumArgs, 'field'>>;
  value?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type PodTemplateSpecResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PodTemplateSpec'] = ResolversParentTypes['PodTemplateSpec']> = {
  metadata?: Resolver<Maybe<ResolversTypes['ObjectMeta']>, ParentType, ContextType>;
  spec?: Resolver<Maybe<ResolversTypes['PodSpec']>, ParentType, ContextType>;
};

export type PortworxVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PortworxVolumeSource'] = ResolversParentTypes['PortworxVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  volumeID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PreferredSchedulingTermResolvers<ContextType = Context, ParentType extends ResolversParentTypes['PreferredSchedulingTerm'] = ResolversParentTypes['PreferredSchedulingTerm']> = {
  preference?: Resolver<Maybe<ResolversTypes['NodeSelectorTerm']>, ParentType, ContextType>;
  weight?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
};

export type ProbeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Probe'] = ResolversParentTypes['Probe']> = {
  exec?: Resolver<Maybe<ResolversTypes['ExecAction']>, ParentType, ContextType>;
  failureThreshold?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  grpc?: Resolver<Maybe<ResolversTypes['GRPCAction']>, ParentType, ContextType>;
  httpGet?: Resolver<Maybe<ResolversTypes['HTTPGetAction']>, ParentType, ContextType>;
  initialDelaySeconds?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  periodSeconds?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  successThreshold?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  tcpSocket?: Resolver<Maybe<ResolversTypes['TCPSocketAction']>, ParentType, ContextType>;
  terminationGracePeriodSeconds?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  timeoutSeconds?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
};

export type ProjectedVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ProjectedVolumeSource'] = ResolversParentTypes['ProjectedVolumeSource']> = {
  defaultMode?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  sources?: Resolver<Maybe<Array<ResolversTypes['VolumeProjection']>>, ParentType, ContextType>;
};

export interface QuantityScalarConfig extends GraphQLScalarTypeConfig<ResolversTypes['Quantity'], any> {
  name: 'Quantity';
}

export type QueryResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Query'] = ResolversParentTypes['Query']> = {
  event?: Resolver<Maybe<ResolversTypes['Event']>, ParentType, ContextType, RequireFields<QueryEventArgs, 'name' | 'namespace'>>;
  events?: Resolver<Maybe<ResolversTypes['EventConnection']>, ParentType, ContextType, Partial<QueryEventsArgs>>;
  gitJob?: Resolver<Maybe<ResolversTypes['GitJob']>, ParentType, ContextType, RequireFields<QueryGitJobArgs, 'name' | 'namespace'>>;
  gitJobRun?: Resolver<Maybe<ResolversTypes['GitJobRun']>, ParentType, ContextType, RequireFields<QueryGitJobRunArgs, 'id'>>;
  gitJobs?: Resolver<Maybe<ResolversTypes['GitJobConnection']>, ParentType, ContextType, Partial<QueryGitJobsArgs>>;
  job?: Resolver<Maybe<ResolversTypes['Job']>, ParentType, ContextType, RequireFields<QueryJobArgs, 'name' | 'namespace'>>;
  jobs?: Resolver<Maybe<ResolversTypes['JobConnection']>, ParentType, ContextType, Partial<QueryJobsArgs>>;
  namespace?: Resolver<Maybe<ResolversTypes['Namespace']>, ParentType, ContextType, RequireFields<QueryNamespaceArgs, 'name'>>;
  namespaces?: Resolver<Maybe<ResolversTypes['NamespaceConnection']>, ParentType, ContextType, Partial<QueryNamespacesArgs>>;
  node?: Resolver<Maybe<ResolversTypes['Node']>, ParentType, ContextType, RequireFields<QueryNodeArgs, 'name'>>;
  nodes?: Resolver<Maybe<ResolversTypes['NodeConnection']>, ParentType, ContextType, Partial<QueryNodesArgs>>;
  pod?: Resolver<Maybe<ResolversTypes['Pod']>, ParentType, ContextType, RequireFields<QueryPodArgs, 'name' | 'namespace'>>;
  pods?: Resolver<Maybe<ResolversTypes['PodConnection']>, ParentType, ContextType, Partial<QueryPodsArgs>>;
  resources?: Resolver<Maybe<Array<ResolversTypes['ResourceInfo']>>, ParentType, ContextType>;
};

export type QuobyteVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['QuobyteVolumeSource'] = ResolversParentTypes['QuobyteVolumeSource']> = {
  group?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  registry?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  tenant?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  user?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  volume?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type RbdVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['RBDVolumeSource'] = ResolversParentTypes['RBDVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  image?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  keyring?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  monitors?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  pool?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretRef?: Resolver<Maybe<ResolversTypes['LocalObjectReference']>, ParentType, ContextType>;
  user?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ResourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Resource'] = ResolversParentTypes['Resource']> = {
  __resolveType: TypeResolveFn<'Event' | 'GitJob' | 'Job' | 'Namespace' | 'Node' | 'Pod', ParentType, ContextType>;
};

export type ResourceFieldSelectorResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ResourceFieldSelector'] = ResolversParentTypes['ResourceFieldSelector']> = {
  containerName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  divisor?: Resolver<Maybe<ResolversTypes['Quantity']>, ParentType, ContextType>;
  resource?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ResourceHealthResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ResourceHealth'] = ResolversParentTypes['ResourceHealth']> = {
  health?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resourceID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ResourceInfoResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ResourceInfo'] = ResolversParentTypes['ResourceInfo']> = {
  columns?: Resolver<Array<ResolversTypes['String']>, ParentType, ContextType>;
  getField?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  group?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  kind?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  listField?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  namespaced?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  plural?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  typeName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  version?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  warnings?: Resolver<Array<ResolversTypes['String']>, ParentType, ContextType>;
  watchField?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  writable?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type ResourceRequirementsResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ResourceRequirements'] = ResolversParentTypes['ResourceRequirements']> = {
  claims?: Resolver<Maybe<Array<ResolversTypes['CoreResourceClaim']>>, ParentType, ContextType>;
  limits?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  requests?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type ResourceStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ResourceStatus'] = ResolversParentTypes['ResourceStatus']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  resources?: Resolver<Maybe<Array<ResolversTypes['ResourceHealth']>>, ParentType, ContextType>;
};

export type SeLinuxOptionsResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SELinuxOptions'] = ResolversParentTypes['SELinuxOptions']> = {
  level?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  role?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  user?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type ScaleIoVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ScaleIOVolumeSource'] = ResolversParentTypes['ScaleIOVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  gateway?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  protectionDomain?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretRef?: Resolver<Maybe<ResolversTypes['LocalObjectReference']>, ParentType, ContextType>;
  sslEnabled?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  storageMode?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  storagePool?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  system?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  volumeName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type SeccompProfileResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SeccompProfile'] = ResolversParentTypes['SeccompProfile']> = {
  localhostProfile?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type SecretEnvSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SecretEnvSource'] = ResolversParentTypes['SecretEnvSource']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type SecretKeySelectorResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SecretKeySelector'] = ResolversParentTypes['SecretKeySelector']> = {
  key?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type SecretProjectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SecretProjection'] = ResolversParentTypes['SecretProjection']> = {
  items?: Resolver<Maybe<Array<ResolversTypes['KeyToPath']>>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
};

export type SecretVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SecretVolumeSource'] = ResolversParentTypes['SecretVolumeSource']> = {
  defaultMode?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  items?: Resolver<Maybe<Array<ResolversTypes['KeyToPath']>>, ParentType, ContextType>;
  optional?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type SecurityContextResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SecurityContext'] = ResolversParentTypes['SecurityContext']> = {
  allowPrivilegeEscalation?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  appArmorProfile?: Resolver<Maybe<ResolversTypes['AppArmorProfile']>, ParentType, ContextType>;
  capabilities?: Resolver<Maybe<ResolversTypes['Capabilities']>, ParentType, ContextType>;
  privileged?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  procMount?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnlyRootFilesystem?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  runAsGroup?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  runAsNonRoot?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  runAsUser?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  seLinuxOptions?: Resolver<Maybe<ResolversTypes['SELinuxOptions']>, ParentType, ContextType>;
  seccompProfile?: Resolver<Maybe<ResolversTypes['SeccompProfile']>, ParentType, ContextType>;
  windowsOptions?: Resolver<Maybe<ResolversTypes['WindowsSecurityContextOptions']>, ParentType, ContextType>;
};

export type ServiceAccountTokenProjectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['ServiceAccountTokenProjection'] = ResolversParentTypes['ServiceAccountTokenProjection']> = {
  audience?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  expirationSeconds?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type SleepActionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SleepAction'] = ResolversParentTypes['SleepAction']> = {
  seconds?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
};

export type StorageOsVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['StorageOSVolumeSource'] = ResolversParentTypes['StorageOSVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  secretRef?: Resolver<Maybe<ResolversTypes['LocalObjectReference']>, ParentType, ContextType>;
  volumeName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  volumeNamespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type SubscriptionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Subscription'] = ResolversParentTypes['Subscription']> = {
  event?: SubscriptionResolver<Maybe<ResolversTypes['Event']>, "event", ParentType, ContextType, RequireFields<SubscriptionEventArgs, 'name' | 'namespace'>>;
  events?: SubscriptionResolver<Maybe<ResolversTypes['EventConnection']>, "events", ParentType, ContextType, Partial<SubscriptionEventsArgs>>;
  gitJob?: SubscriptionResolver<Maybe<ResolversTypes['GitJob']>, "gitJob", ParentType, ContextType, RequireFields<SubscriptionGitJobArgs, 'name' | 'namespace'>>;
  gitJobRun?: SubscriptionResolver<Maybe<ResolversTypes['GitJobRun']>, "gitJobRun", ParentType, ContextType, RequireFields<SubscriptionGitJobRunArgs, 'id'>>;
  gitJobs?: SubscriptionResolver<Maybe<ResolversTypes['GitJobConnection']>, "gitJobs", ParentType, ContextType, Partial<SubscriptionGitJobsArgs>>;
  job?: SubscriptionResolver<Maybe<ResolversTypes['Job']>, "job", ParentType, ContextType, RequireFields<SubscriptionJobArgs, 'name' | 'namespace'>>;
  jobs?: SubscriptionResolver<Maybe<ResolversTypes['JobConnection']>, "jobs", ParentType, ContextType, Partial<SubscriptionJobsArgs>>;
  namespace?: SubscriptionResolver<Maybe<ResolversTypes['Namespace']>, "namespace", ParentType, ContextType, RequireFields<SubscriptionNamespaceArgs, 'name'>>;
  namespaces?: SubscriptionResolver<Maybe<ResolversTypes['NamespaceConnection']>, "namespaces", ParentType, ContextType, Partial<SubscriptionNamespacesArgs>>;
  node?: SubscriptionResolver<Maybe<ResolversTypes['Node']>, "node", ParentType, ContextType, RequireFields<SubscriptionNodeArgs, 'name'>>;
  nodes?: SubscriptionResolver<Maybe<ResolversTypes['NodeConnection']>, "nodes", ParentType, ContextType, Partial<SubscriptionNodesArgs>>;
  pod?: SubscriptionResolver<Maybe<ResolversTypes['Pod']>, "pod", ParentType, ContextType, RequireFields<SubscriptionPodArgs, 'name' | 'namespace'>>;
  pods?: SubscriptionResolver<Maybe<ResolversTypes['PodConnection']>, "pods", ParentType, ContextType, Partial<SubscriptionPodsArgs>>;
  resources?: SubscriptionResolver<Maybe<Array<ResolversTypes['ResourceInfo']>>, "resources", ParentType, ContextType>;
  watchEvents?: SubscriptionResolver<Maybe<ResolversTypes['EventChanges']>, "watchEvents", ParentType, ContextType, Partial<SubscriptionWatchEventsArgs>>;
  watchGitJobs?: SubscriptionResolver<Maybe<ResolversTypes['GitJobChanges']>, "watchGitJobs", ParentType, ContextType, Partial<SubscriptionWatchGitJobsArgs>>;
  watchJobs?: SubscriptionResolver<Maybe<ResolversTypes['JobChanges']>, "watchJobs", ParentType, ContextType, Partial<SubscriptionWatchJobsArgs>>;
  watchNamespaces?: SubscriptionResolver<Maybe<ResolversTypes['NamespaceChanges']>, "watchNamespaces", ParentType, ContextType, Partial<SubscriptionWatchNamespacesArgs>>;
  watchNodes?: SubscriptionResolver<Maybe<ResolversTypes['NodeChanges']>, "watchNodes", ParentType, ContextType, Partial<SubscriptionWatchNodesArgs>>;
  watchPods?: SubscriptionResolver<Maybe<ResolversTypes['PodChanges']>, "watchPods", ParentType, ContextType, Partial<SubscriptionWatchPodsArgs>>;
};

export type SuccessPolicyResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SuccessPolicy'] = ResolversParentTypes['SuccessPolicy']> = {
  rules?: Resolver<Maybe<Array<ResolversTypes['SuccessPolicyRule']>>, ParentType, ContextType>;
};

export type SuccessPolicyRuleResolvers<ContextType = Context, ParentType extends ResolversParentTypes['SuccessPolicyRule'] = ResolversParentTypes['SuccessPolicyRule']> = {
  succeededCount?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  succeededIndexes?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type SysctlResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Sysctl'] = ResolversParentTypes['Sysctl']> = {
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  value?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type TcpSocketActionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['TCPSocketAction'] = ResolversParentTypes['TCPSocketAction']> = {
  host?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  port?: Resolver<Maybe<ResolversTypes['IntOrString']>, ParentType, ContextType>;
};

export type TaintResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Taint'] = ResolversParentTypes['Taint']> = {
  effect?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  key?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  timeAdded?: Resolver<Maybe<ResolversTypes['DateTime']>, ParentType, ContextType>;
  value?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type TolerationResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Toleration'] = ResolversParentTypes['Toleration']> = {
  effect?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  key?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  operator?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  tolerationSeconds?: Resolver<Maybe<ResolversTypes['Int64']>, ParentType, ContextType>;
  value?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type TopologySpreadConstraintResolvers<ContextType = Context, ParentType extends ResolversParentTypes['TopologySpreadConstraint'] = ResolversParentTypes['TopologySpreadConstraint']> = {
  labelSelector?: Resolver<Maybe<ResolversTypes['LabelSelector']>, ParentType, ContextType>;
  matchLabelKeys?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  maxSkew?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  minDomains?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
  nodeAffinityPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  nodeTaintsPolicy?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  topologyKey?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  whenUnsatisfiable?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type TypedLocalObjectReferenceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['TypedLocalObjectReference'] = ResolversParentTypes['TypedLocalObjectReference']> = {
  apiGroup?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kind?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type TypedObjectReferenceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['TypedObjectReference'] = ResolversParentTypes['TypedObjectReference']> = {
  apiGroup?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kind?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  namespace?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type UncountedTerminatedPodsResolvers<ContextType = Context, ParentType extends ResolversParentTypes['UncountedTerminatedPods'] = ResolversParentTypes['UncountedTerminatedPods']> = {
  failed?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  succeeded?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
};

export type VolumeResolvers<ContextType = Context, ParentType extends ResolversParentTypes['Volume'] = ResolversParentTypes['Volume']> = {
  awsElasticBlockStore?: Resolver<Maybe<ResolversTypes['AWSElasticBlockStoreVolumeSource']>, ParentType, ContextType>;
  azureDisk?: Resolver<Maybe<ResolversTypes['AzureDiskVolumeSource']>, ParentType, ContextType>;
  azureFile?: Resolver<Maybe<ResolversTypes['AzureFileVolumeSource']>, ParentType, ContextType>;
  cephfs?: Resolver<Maybe<ResolversTypes['CephFSVolumeSource']>, ParentType, ContextType>;
  cinder?: Resolver<Maybe<ResolversTypes['CinderVolumeSource']>, ParentType, ContextType>;
  configMap?: Resolver<Maybe<ResolversTypes['ConfigMapVolumeSource']>, ParentType, ContextType>;
  csi?: Resolver<Maybe<ResolversTypes['CSIVolumeSource']>, ParentType, ContextType>;
  downwardAPI?: Resolver<Maybe<ResolversTypes['DownwardAPIVolumeSource']>, ParentType, ContextType>;
  emptyDir?: Resolver<Maybe<ResolversTypes['EmptyDirVolumeSource']>, ParentType, ContextType>;
  ephemeral?: Resolver<Maybe<ResolversTypes['EphemeralVolumeSource']>, ParentType, ContextType>;
  fc?: Resolver<Maybe<ResolversTypes['FCVolumeSource']>, ParentType, ContextType>;
  flexVolume?: Resolver<Maybe<ResolversTypes['FlexVolumeSource']>, ParentType, ContextType>;
  flocker?: Resolver<Maybe<ResolversTypes['FlockerVolumeSource']>, ParentType, ContextType>;
  gcePersistentDisk?: Resolver<Maybe<ResolversTypes['GCEPersistentDiskVolumeSource']>, ParentType, ContextType>;
  gitRepo?: Resolver<Maybe<ResolversTypes['GitRepoVolumeSource']>, ParentType, ContextType>;
  glusterfs?: Resolver<Maybe<ResolversTypes['GlusterfsVolumeSource']>, ParentType, ContextType>;
  hostPath?: Resolver<Maybe<ResolversTypes['HostPathVolumeSource']>, ParentType, ContextType>;
  image?: Resolver<Maybe<ResolversTypes['ImageVolumeSource']>, ParentType, ContextType>;
  iscsi?: Resolver<Maybe<ResolversTypes['ISCSIVolumeSource']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  nfs?: Resolver<Maybe<ResolversTypes['NFSVolumeSource']>, ParentType, ContextType>;
  persistentVolumeClaim?: Resolver<Maybe<ResolversTypes['PersistentVolumeClaimVolumeSource']>, ParentType, ContextType>;
  photonPersistentDisk?: Resolver<Maybe<ResolversTypes['PhotonPersistentDiskVolumeSource']>, ParentType, ContextType>;
  portworxVolume?: Resolver<Maybe<ResolversTypes['PortworxVolumeSource']>, ParentType, ContextType>;
  projected?: Resolver<Maybe<ResolversTypes['ProjectedVolumeSource']>, ParentType, ContextType>;
  quobyte?: Resolver<Maybe<ResolversTypes['QuobyteVolumeSource']>, ParentType, ContextType>;
  rbd?: Resolver<Maybe<ResolversTypes['RBDVolumeSource']>, ParentType, ContextType>;
  scaleIO?: Resolver<Maybe<ResolversTypes['ScaleIOVolumeSource']>, ParentType, ContextType>;
  secret?: Resolver<Maybe<ResolversTypes['SecretVolumeSource']>, ParentType, ContextType>;
  storageos?: Resolver<Maybe<ResolversTypes['StorageOSVolumeSource']>, ParentType, ContextType>;
  vsphereVolume?: Resolver<Maybe<ResolversTypes['VsphereVirtualDiskVolumeSource']>, ParentType, ContextType>;
};

export type VolumeDeviceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['VolumeDevice'] = ResolversParentTypes['VolumeDevice']> = {
  devicePath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type VolumeMountResolvers<ContextType = Context, ParentType extends ResolversParentTypes['VolumeMount'] = ResolversParentTypes['VolumeMount']> = {
  mountPath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  mountPropagation?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  recursiveReadOnly?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  subPath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  subPathExpr?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type VolumeMountStatusResolvers<ContextType = Context, ParentType extends ResolversParentTypes['VolumeMountStatus'] = ResolversParentTypes['VolumeMountStatus']> = {
  mountPath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  name?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  readOnly?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  recursiveReadOnly?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type VolumeProjectionResolvers<ContextType = Context, ParentType extends ResolversParentTypes['VolumeProjection'] = ResolversParentTypes['VolumeProjection']> = {
  clusterTrustBundle?: Resolver<Maybe<ResolversTypes['ClusterTrustBundleProjection']>, ParentType, ContextType>;
  configMap?: Resolver<Maybe<ResolversTypes['ConfigMapProjection']>, ParentType, ContextType>;
  downwardAPI?: Resolver<Maybe<ResolversTypes['DownwardAPIProjection']>, ParentType, ContextType>;
  podCertificate?: Resolver<Maybe<ResolversTypes['PodCertificateProjection']>, ParentType, ContextType>;
  secret?: Resolver<Maybe<ResolversTypes['SecretProjection']>, ParentType, ContextType>;
  serviceAccountToken?: Resolver<Maybe<ResolversTypes['ServiceAccountTokenProjection']>, ParentType, ContextType>;
};

export type VolumeResourceRequirementsResolvers<ContextType = Context, ParentType extends ResolversParentTypes['VolumeResourceRequirements'] = ResolversParentTypes['VolumeResourceRequirements']> = {
  limits?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
  requests?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type VsphereVirtualDiskVolumeSourceResolvers<ContextType = Context, ParentType extends ResolversParentTypes['VsphereVirtualDiskVolumeSource'] = ResolversParentTypes['VsphereVirtualDiskVolumeSource']> = {
  fsType?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  storagePolicyID?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  storagePolicyName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  volumePath?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type WeightedPodAffinityTermResolvers<ContextType = Context, ParentType extends ResolversParentTypes['WeightedPodAffinityTerm'] = ResolversParentTypes['WeightedPodAffinityTerm']> = {
  podAffinityTerm?: Resolver<Maybe<ResolversTypes['PodAffinityTerm']>, ParentType, ContextType>;
  weight?: Resolver<Maybe<ResolversTypes['Int']>, ParentType, ContextType>;
};

export type WindowsSecurityContextOptionsResolvers<ContextType = Context, ParentType extends ResolversParentTypes['WindowsSecurityContextOptions'] = ResolversParentTypes['WindowsSecurityContextOptions']> = {
  gmsaCredentialSpec?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  gmsaCredentialSpecName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  hostProcess?: Resolver<Maybe<ResolversTypes['Boolean']>, ParentType, ContextType>;
  runAsUserName?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type Resolvers<ContextType = Context> = {
  AWSElasticBlockStoreVolumeSource?: AwsElasticBlockStoreVolumeSourceResolvers<ContextType>;
  Affinity?: AffinityResolvers<ContextType>;
  AppArmorProfile?: AppArmorProfileResolvers<ContextType>;
  AttachedVolume?: AttachedVolumeResolvers<ContextType>;
  AzureDiskVolumeSource?: AzureDiskVolumeSourceResolvers<ContextType>;
  AzureFileVolumeSource?: AzureFileVolumeSourceResolvers<ContextType>;
  CSIVolumeSource?: CsiVolumeSourceResolvers<ContextType>;
  Capabilities?: CapabilitiesResolvers<ContextType>;
  CephFSVolumeSource?: CephFsVolumeSourceResolvers<ContextType>;
  CinderVolumeSource?: CinderVolumeSourceResolvers<ContextType>;
  ClusterTrustBundleProjection?: ClusterTrustBundleProjectionResolvers<ContextType>;
  ConfigMapEnvSource?: ConfigMapEnvSourceResolvers<ContextType>;
  ConfigMapKeySelector?: ConfigMapKeySelectorResolvers<ContextType>;
  ConfigMapNodeConfigSource?: ConfigMapNodeConfigSourceResolvers<ContextType>;
  ConfigMapProjection?: ConfigMapProjectionResolvers<ContextType>;
  ConfigMapVolumeSource?: ConfigMapVolumeSourceResolvers<ContextType>;
  Container?: ContainerResolvers<ContextType>;
  ContainerExtendedResourceRequest?: ContainerExtendedResourceRequestResolvers<ContextType>;
  ContainerImage?: ContainerImageResolvers<ContextType>;
  ContainerPort?: ContainerPortResolvers<ContextType>;
  ContainerResizePolicy?: ContainerResizePolicyResolvers<ContextType>;
  ContainerRestartRule?: ContainerRestartRuleResolvers<ContextType>;
  ContainerRestartRuleOnExitCodes?: ContainerRestartRuleOnExitCodesResolvers<ContextType>;
  ContainerState?: ContainerStateResolvers<ContextType>;
  ContainerStateRunning?: ContainerStateRunningResolvers<ContextType>;
  ContainerStateTerminated?: ContainerStateTerminatedResolvers<ContextType>;
  ContainerStateWaiting?: ContainerStateWaitingResolvers<ContextType>;
  ContainerStatus?: ContainerStatusResolvers<ContextType>;
  ContainerUser?: ContainerUserResolvers<ContextType>;
  CoreResourceClaim?: CoreResourceClaimResolvers<ContextType>;
  DaemonEndpoint?: DaemonEndpointResolvers<ContextType>;
  DateTime?: GraphQLScalarType;
  DeletedResource?: DeletedResourceResolvers<ContextType>;
  DownwardAPIProjection?: DownwardApiProjectionResolvers<ContextType>;
  DownwardAPIVolumeFile?: DownwardApiVolumeFileResolvers<ContextType>;
  DownwardAPIVolumeSource?: DownwardApiVolumeSourceResolvers<ContextType>;
  EmptyDirVolumeSource?: EmptyDirVolumeSourceResolvers<ContextType>;
  EnvFromSource?: EnvFromSourceResolvers<ContextType>;
  EnvVar?: EnvVarResolvers<ContextType>;
  EnvVarSource?: EnvVarSourceResolvers<ContextType>;
  EphemeralContainer?: EphemeralContainerResolvers<ContextType>;
  EphemeralVolumeSource?: EphemeralVolumeSourceResolvers<ContextType>;
  Event?: EventResolvers<ContextType>;
  EventChanges?: EventChangesResolvers<ContextType>;
  EventConnection?: EventConnectionResolvers<ContextType>;
  EventEdge?: EventEdgeResolvers<ContextType>;
  EventSeries?: EventSeriesResolvers<ContextType>;
  EventSource?: EventSourceResolvers<ContextType>;
  EventTally?: EventTallyResolvers<ContextType>;
  ExecAction?: ExecActionResolvers<ContextType>;
  FCVolumeSource?: FcVolumeSourceResolvers<ContextType>;
  FileKeySelector?: FileKeySelectorResolvers<ContextType>;
  FlexVolumeSource?: FlexVolumeSourceResolvers<ContextType>;
  FlockerVolumeSource?: FlockerVolumeSourceResolvers<ContextType>;
  GCEPersistentDiskVolumeSource?: GcePersistentDiskVolumeSourceResolvers<ContextType>;
  GRPCAction?: GrpcActionResolvers<ContextType>;
  GitJob?: GitJobResolvers<ContextType>;
  GitJobChanges?: GitJobChangesResolvers<ContextType>;
  GitJobConnection?: GitJobConnectionResolvers<ContextType>;
  GitJobEdge?: GitJobEdgeResolvers<ContextType>;
  GitJobRun?: GitJobRunResolvers<ContextType>;
  GitJobSpec?: GitJobSpecResolvers<ContextType>;
  GitJobSpecGit?: GitJobSpecGitResolvers<ContextType>;
  GitJobStatus?: GitJobStatusResolvers<ContextType>;
  GitJobStatusConditions?: GitJobStatusConditionsResolvers<ContextType>;
  GitJobTally?: GitJobTallyResolvers<ContextType>;
  GitRepoVolumeSource?: GitRepoVolumeSourceResolvers<ContextType>;
  GlusterfsVolumeSource?: GlusterfsVolumeSourceResolvers<ContextType>;
  HTTPGetAction?: HttpGetActionResolvers<ContextType>;
  HTTPHeader?: HttpHeaderResolvers<ContextType>;
  HostAlias?: HostAliasResolvers<ContextType>;
  HostIP?: HostIpResolvers<ContextType>;
  HostPathVolumeSource?: HostPathVolumeSourceResolvers<ContextType>;
  ISCSIVolumeSource?: IscsiVolumeSourceResolvers<ContextType>;
  ImageVolumeSource?: ImageVolumeSourceResolvers<ContextType>;
  Int64?: GraphQLScalarType;
  IntOrString?: GraphQLScalarType;
  JSON?: GraphQLScalarType;
  Job?: JobResolvers<ContextType>;
  JobChanges?: JobChangesResolvers<ContextType>;
  JobCondition?: JobConditionResolvers<ContextType>;
  JobConnection?: JobConnectionResolvers<ContextType>;
  JobEdge?: JobEdgeResolvers<ContextType>;
  JobSpec?: JobSpecResolvers<ContextType>;
  JobStatus?: JobStatusResolvers<ContextType>;
  JobTally?: JobTallyResolvers<ContextType>;
  KeyToPath?: KeyToPathResolvers<ContextType>;
  LabelSelector?: LabelSelectorResolvers<ContextType>;
  LabelSelectorRequirement?: LabelSelectorRequirementResolvers<ContextType>;
  Lifecycle?: LifecycleResolvers<ContextType>;
  LifecycleHandler?: LifecycleHandlerResolvers<ContextType>;
  LinuxContainerUser?: LinuxContainerUserResolvers<ContextType>;
  LocalObjectReference?: LocalObjectReferenceResolvers<ContextType>;
  ManagedFieldsEntry?: ManagedFieldsEntryResolvers<ContextType>;
  Mutation?: MutationResolvers<ContextType>;
  NFSVolumeSource?: NfsVolumeSourceResolvers<ContextType>;
  Namespace?: NamespaceResolvers<ContextType>;
  NamespaceChanges?: NamespaceChangesResolvers<ContextType>;
  NamespaceCondition?: NamespaceConditionResolvers<ContextType>;
  NamespaceConnection?: NamespaceConnectionResolvers<ContextType>;
  NamespaceEdge?: NamespaceEdgeResolvers<ContextType>;
  NamespaceSpec?: NamespaceSpecResolvers<ContextType>;
  NamespaceStatus?: NamespaceStatusResolvers<ContextType>;
  NamespaceTally?: NamespaceTallyResolvers<ContextType>;
  Node?: NodeResolvers<ContextType>;
  NodeAddress?: NodeAddressResolvers<ContextType>;
  NodeAffinity?: NodeAffinityResolvers<ContextType>;
  NodeChanges?: NodeChangesResolvers<ContextType>;
  NodeCondition?: NodeConditionResolvers<ContextType>;
  NodeConfigSource?: NodeConfigSourceResolvers<ContextType>;
  NodeConfigStatus?: NodeConfigStatusResolvers<ContextType>;
  NodeConnection?: NodeConnectionResolvers<ContextType>;
  NodeDaemonEndpoints?: NodeDaemonEndpointsResolvers<ContextType>;
  NodeEdge?: NodeEdgeResolvers<ContextType>;
  NodeFeatures?: NodeFeaturesResolvers<ContextType>;
  NodeResource?: NodeResourceResolvers<ContextType>;
  NodeRuntimeHandler?: NodeRuntimeHandlerResolvers<ContextType>;
  NodeRuntimeHandlerFeatures?: NodeRuntimeHandlerFeaturesResolvers<ContextType>;
  NodeSelector?: NodeSelectorResolvers<ContextType>;
  NodeSelectorRequirement?: NodeSelectorRequirementResolvers<ContextType>;
  NodeSelectorTerm?: NodeSelectorTermResolvers<ContextType>;
  NodeSpec?: NodeSpecResolvers<ContextType>;
  NodeStatus?: NodeStatusResolvers<ContextType>;
  NodeSwapStatus?: NodeSwapStatusResolvers<ContextType>;
  NodeSystemInfo?: NodeSystemInfoResolvers<ContextType>;
  NodeTally?: NodeTallyResolvers<ContextType>;
  ObjectFieldSelector?: ObjectFieldSelectorResolvers<ContextType>;
  ObjectMeta?: ObjectMetaResolvers<ContextType>;
  ObjectReference?: ObjectReferenceResolvers<ContextType>;
  OwnerReference?: OwnerReferenceResolvers<ContextType>;
  PageInfo?: PageInfoResolvers<ContextType>;
  PersistentVolumeClaimSpec?: PersistentVolumeClaimSpecResolvers<ContextType>;
  PersistentVolumeClaimTemplate?: PersistentVolumeClaimTemplateResolvers<ContextType>;
  PersistentVolumeClaimVolumeSource?: PersistentVolumeClaimVolumeSourceResolvers<ContextType>;
  PhotonPersistentDiskVolumeSource?: PhotonPersistentDiskVolumeSourceResolvers<ContextType>;
  Pod?: PodResolvers<ContextType>;
  PodAffinity?: PodAffinityResolvers<ContextType>;
  PodAffinityTerm?: PodAffinityTermResolvers<ContextType>;
  PodAntiAffinity?: PodAntiAffinityResolvers<ContextType>;
  PodCertificateProjection?: PodCertificateProjectionResolvers<ContextType>;
  PodChanges?: PodChangesResolvers<ContextType>;
  PodCondition?: PodConditionResolvers<ContextType>;
  PodConnection?: PodConnectionResolvers<ContextType>;
  PodDNSConfig?: PodDnsConfigResolvers<ContextType>;
  PodDNSConfigOption?: PodDnsConfigOptionResolvers<ContextType>;
  PodEdge?: PodEdgeResolvers<ContextType>;
  PodExtendedResourceClaimStatus?: PodExtendedResourceClaimStatusResolvers<ContextType>;
  PodFailurePolicy?: PodFailurePolicyResolvers<ContextType>;
  PodFailurePolicyOnExitCodesRequirement?: PodFailurePolicyOnExitCodesRequirementResolvers<ContextType>;
  PodFailurePolicyOnPodConditionsPattern?: PodFailurePolicyOnPodConditionsPatternResolvers<ContextType>;
  PodFailurePolicyRule?: PodFailurePolicyRuleResolvers<ContextType>;
  PodIP?: PodIpResolvers<ContextType>;
  PodOS?: PodOsResolvers<ContextType>;
  PodReadinessGate?: PodReadinessGateResolvers<ContextType>;
  PodResourceClaim?: PodResourceClaimResolvers<ContextType>;
  PodResourceClaimStatus?: PodResourceClaimStatusResolvers<ContextType>;
  PodSchedulingGate?: PodSchedulingGateResolvers<ContextType>;
  PodSecurityContext?: PodSecurityContextResolvers<ContextType>;
  PodSpec?: PodSpecResolvers<ContextType>;
  PodStatus?: PodStatusResolvers<ContextType>;
  PodTally?: PodTallyResolvers<ContextType>;
  PodTemplateSpec?: PodTemplateSpecResolvers<ContextType>;
  PortworxVolumeSource?: PortworxVolumeSourceResolvers<ContextType>;
  PreferredSchedulingTerm?: PreferredSchedulingTermResolvers<ContextType>;
  Probe?: ProbeResolvers<ContextType>;
  ProjectedVolumeSource?: ProjectedVolumeSourceResolvers<ContextType>;
  Quantity?: GraphQLScalarType;
  Query?: QueryResolvers<ContextType>;
  QuobyteVolumeSource?: QuobyteVolumeSourceResolvers<ContextType>;
  RBDVolumeSource?: RbdVolumeSourceResolvers<ContextType>;
  Resource?: ResourceResolvers<ContextType>;
  ResourceFieldSelector?: ResourceFieldSelectorResolvers<ContextType>;
  ResourceHealth?: ResourceHealthResolvers<ContextType>;
  ResourceInfo?: ResourceInfoResolvers<ContextType>;
  ResourceRequirements?: ResourceRequirementsResolvers<ContextType>;
  ResourceStatus?: ResourceStatusResolvers<ContextType>;
  SELinuxOptions?: SeLinuxOptionsResolvers<ContextType>;
  ScaleIOVolumeSource?: ScaleIoVolumeSourceResolvers<ContextType>;
  SeccompProfile?: SeccompProfileResolvers<ContextType>;
  SecretEnvSource?: SecretEnvSourceResolvers<ContextType>;
  SecretKeySelector?: SecretKeySelectorResolvers<ContextType>;
  SecretProjection?: SecretProjectionResolvers<ContextType>;
  SecretVolumeSource?: SecretVolumeSourceResolvers<ContextType>;
  SecurityContext?: SecurityContextResolvers<ContextType>;
  ServiceAccountTokenProjection?: ServiceAccountTokenProjectionResolvers<ContextType>;
  SleepAction?: SleepActionResolvers<ContextType>;
  StorageOSVolumeSource?: StorageOsVolumeSourceResolvers<ContextType>;
  Subscription?: SubscriptionResolvers<ContextType>;
  SuccessPolicy?: SuccessPolicyResolvers<ContextType>;
  SuccessPolicyRule?: SuccessPolicyRuleResolvers<ContextType>;
  Sysctl?: SysctlResolvers<ContextType>;
  TCPSocketAction?: TcpSocketActionResolvers<ContextType>;
  Taint?: TaintResolvers<ContextType>;
  Toleration?: TolerationResolvers<ContextType>;
  TopologySpreadConstraint?: TopologySpreadConstraintResolvers<ContextType>;
  TypedLocalObjectReference?: TypedLocalObjectReferenceResolvers<ContextType>;
  TypedObjectReference?: TypedObjectReferenceResolvers<ContextType>;
  UncountedTerminatedPods?: UncountedTerminatedPodsResolvers<ContextType>;
  Volume?: VolumeResolvers<ContextType>;
  VolumeDevice?: VolumeDeviceResolvers<ContextType>;
  VolumeMount?: VolumeMountResolvers<ContextType>;
  VolumeMountStatus?: VolumeMountStatusResolvers<ContextType>;
  VolumeProjection?: VolumeProjectionResolvers<ContextType>;
  VolumeResourceRequirements?: VolumeResourceRequirementsResolvers<ContextType>;
  VsphereVirtualDiskVolumeSource?: VsphereVirtualDiskVolumeSourceResolvers<ContextType>;
  WeightedPodAffinityTerm?: WeightedPodAffinityTermResolvers<ContextType>;
  WindowsSecurityContextOptions?: WindowsSecurityContextOptionsResolvers<ContextType>;
};

