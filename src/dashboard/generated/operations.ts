/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type AwsElasticBlockStoreVolumeSourceInput = {
  fsType?: string | null | undefined;
  partition?: number | null | undefined;
  readOnly?: boolean | null | undefined;
  volumeID?: string | null | undefined;
};

export type AffinityInput = {
  nodeAffinity?: NodeAffinityInput | null | undefined;
  podAffinity?: PodAffinityInput | null | undefined;
  podAntiAffinity?: PodAntiAffinityInput | null | undefined;
};

export type AppArmorProfileInput = {
  localhostProfile?: string | null | undefined;
  type?: string | null | undefined;
};

export type AzureDiskVolumeSourceInput = {
  cachingMode?: string | null | undefined;
  diskName?: string | null | undefined;
  diskURI?: string | null | undefined;
  fsType?: string | null | undefined;
  kind?: string | null | undefined;
  readOnly?: boolean | null | undefined;
};

export type AzureFileVolumeSourceInput = {
  readOnly?: boolean | null | undefined;
  secretName?: string | null | undefined;
  shareName?: string | null | undefined;
};

export type BooleanFilter = {
  eq?: boolean | null | undefined;
  in?: Array<boolean> | null | undefined;
  isNull?: boolean | null | undefined;
  ne?: boolean | null | undefined;
  notIn?: Array<boolean> | null | undefined;
};

export type CsiVolumeSourceInput = {
  driver?: string | null | undefined;
  fsType?: string | null | undefined;
  nodePublishSecretRef?: LocalObjectReferenceInput | null | undefined;
  readOnly?: boolean | null | undefined;
  volumeAttributes?: unknown;
};

export type CapabilitiesInput = {
  add?: Array<string> | null | undefined;
  drop?: Array<string> | null | undefined;
};

export type CephFsVolumeSourceInput = {
  monitors?: Array<string> | null | undefined;
  path?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  secretFile?: string | null | undefined;
  secretRef?: LocalObjectReferenceInput | null | undefined;
  user?: string | null | undefined;
};

export type CinderVolumeSourceInput = {
  fsType?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  secretRef?: LocalObjectReferenceInput | null | undefined;
  volumeID?: string | null | undefined;
};

export type ClusterTrustBundleProjectionInput = {
  labelSelector?: LabelSelectorInput | null | undefined;
  name?: string | null | undefined;
  optional?: boolean | null | undefined;
  path?: string | null | undefined;
  signerName?: string | null | undefined;
};

export type ConfigMapEnvSourceInput = {
  name?: string | null | undefined;
  optional?: boolean | null | undefined;
};

export type ConfigMapKeySelectorInput = {
  key?: string | null | undefined;
  name?: string | null | undefined;
  optional?: boolean | null | undefined;
};

export type ConfigMapProjectionInput = {
  items?: Array<KeyToPathInput> | null | undefined;
  name?: string | null | undefined;
  optional?: boolean | null | undefined;
};

export type ConfigMapVolumeSourceInput = {
  defaultMode?: number | null | undefined;
  items?: Array<KeyToPathInput> | null | undefined;
  name?: string | null | undefined;
  optional?: boolean | null | undefined;
};

export type ContainerInput = {
  args?: Array<string> | null | undefined;
  command?: Array<string> | null | undefined;
  env?: Array<EnvVarInput> | null | undefined;
  envFrom?: Array<EnvFromSourceInput> | null | undefined;
  image?: string | null | undefined;
  imagePullPolicy?: string | null | undefined;
  lifecycle?: LifecycleInput | null | undefined;
  livenessProbe?: ProbeInput | null | undefined;
  name?: string | null | undefined;
  ports?: Array<ContainerPortInput> | null | undefined;
  readinessProbe?: ProbeInput | null | undefined;
  resizePolicy?: Array<ContainerResizePolicyInput> | null | undefined;
  resources?: ResourceRequirementsInput | null | undefined;
  restartPolicy?: string | null | undefined;
  restartPolicyRules?: Array<ContainerRestartRuleInput> | null | undefined;
  securityContext?: SecurityContextInput | null | undefined;
  startupProbe?: ProbeInput | null | undefined;
  stdin?: boolean | null | undefined;
  stdinOnce?: boolean | null | undefined;
  terminationMessagePath?: string | null | undefined;
  terminationMessagePolicy?: string | null | undefined;
  tty?: boolean | null | undefined;
  volumeDevices?: Array<VolumeDeviceInput> | null | undefined;
  volumeMounts?: Array<VolumeMountInput> | null | undefined;
  workingDir?: string | null | undefined;
};

export type ContainerPortInput = {
  containerPort?: number | null | undefined;
  hostIP?: string | null | undefined;
  hostPort?: number | null | undefined;
  name?: string | null | undefined;
  protocol?: string | null | undefined;
};

export type ContainerResizePolicyInput = {
  resourceName?: string | null | undefined;
  restartPolicy?: string | null | undefined;
};

export type ContainerRestartRuleInput = {
  action?: string | null | undefined;
  exitCodes?: ContainerRestartRuleOnExitCodesInput | null | undefined;
};

export type ContainerRestartRuleOnExitCodesInput = {
  operator?: string | null | undefined;
  values?: Array<number> | null | undefined;
};

export type CoreResourceClaimInput = {
  name?: string | null | undefined;
  request?: string | null | undefined;
};

export type DateTimeFilter = {
  eq?: string | null | undefined;
  gt?: string | null | undefined;
  gte?: string | null | undefined;
  in?: Array<string> | null | undefined;
  isNull?: boolean | null | undefined;
  lt?: string | null | undefined;
  lte?: string | null | undefined;
  ne?: string | null | undefined;
  notIn?: Array<string> | null | undefined;
};

export type DownwardApiProjectionInput = {
  items?: Array<DownwardApiVolumeFileInput> | null | undefined;
};

export type DownwardApiVolumeFileInput = {
  fieldRef?: ObjectFieldSelectorInput | null | undefined;
  mode?: number | null | undefined;
  path?: string | null | undefined;
  resourceFieldRef?: ResourceFieldSelectorInput | null | undefined;
};

export type DownwardApiVolumeSourceInput = {
  defaultMode?: number | null | undefined;
  items?: Array<DownwardApiVolumeFileInput> | null | undefined;
};

export type EmptyDirVolumeSourceInput = {
  medium?: string | null | undefined;
  sizeLimit?: string | number | null | undefined;
};

export type EnvFromSourceInput = {
  configMapRef?: ConfigMapEnvSourceInput | null | undefined;
  prefix?: string | null | undefined;
  secretRef?: SecretEnvSourceInput | null | undefined;
};

export type EnvVarInput = {
  name?: string | null | undefined;
  value?: string | null | undefined;
  valueFrom?: EnvVarSourceInput | null | undefined;
};

export type EnvVarSourceInput = {
  configMapKeyRef?: ConfigMapKeySelectorInput | null | undefined;
  fieldRef?: ObjectFieldSelectorInput | null | undefined;
  fileKeyRef?: FileKeySelectorInput | null | undefined;
  resourceFieldRef?: ResourceFieldSelectorInput | null | undefined;
  secretKeyRef?: SecretKeySelectorInput | null | undefined;
};

export type EphemeralContainerInput = {
  args?: Array<string> | null | undefined;
  command?: Array<string> | null | undefined;
  env?: Array<EnvVarInput> | null | undefined;
  envFrom?: Array<EnvFromSourceInput> | null | undefined;
  image?: string | null | undefined;
  imagePullPolicy?: string | null | undefined;
  lifecycle?: LifecycleInput | null | undefined;
  livenessProbe?: ProbeInput | null | undefined;
  name?: string | null | undefined;
  ports?: Array<ContainerPortInput> | null | undefined;
  readinessProbe?: ProbeInput | null | undefined;
  resizePolicy?: Array<ContainerResizePolicyInput> | null | undefined;
  resources?: ResourceRequirementsInput | null | undefined;
  restartPolicy?: string | null | undefined;
  restartPolicyRules?: Array<ContainerRestartRuleInput> | null | undefined;
  securityContext?: SecurityContextInput | null | undefined;
  startupProbe?: ProbeInput | null | undefined;
  stdin?: boolean | null | undefined;
  stdinOnce?: boolean | null | undefined;
  targetContainerName?: string | null | undefined;
  terminationMessagePath?: string | null | undefined;
  terminationMessagePolicy?: string | null | undefined;
  tty?: boolean | null | undefined;
  volumeDevices?: Array<VolumeDeviceInput> | null | undefined;
  volumeMounts?: Array<VolumeMountInput> | null | undefined;
  workingDir?: string | null | undefined;
};

export type EphemeralVolumeSourceInput = {
  volumeClaimTemplate?: PersistentVolumeClaimTemplateInput | null | undefined;
};

export type ExecActionInput = {
  command?: Array<string> | null | undefined;
};

export type FcVolumeSourceInput = {
  fsType?: string | null | undefined;
  lun?: number | null | undefined;
  readOnly?: boolean | null | undefined;
  targetWWNs?: Array<string> | null | undefined;
  wwids?: Array<string> | null | undefined;
};

export type FileKeySelectorInput = {
  key?: string | null | undefined;
  optional?: boolean | null | undefined;
  path?: string | null | undefined;
  volumeName?: string | null | undefined;
};

export type FlexVolumeSourceInput = {
  driver?: string | null | undefined;
  fsType?: string | null | undefined;
  options?: unknown;
  readOnly?: boolean | null | undefined;
  secretRef?: LocalObjectReferenceInput | null | undefined;
};

export type FlockerVolumeSourceInput = {
  datasetName?: string | null | undefined;
  datasetUUID?: string | null | undefined;
};

export type GcePersistentDiskVolumeSourceInput = {
  fsType?: string | null | undefined;
  partition?: number | null | undefined;
  pdName?: string | null | undefined;
  readOnly?: boolean | null | undefined;
};

export type GrpcActionInput = {
  port?: number | null | undefined;
  service?: string | null | undefined;
};

export type GitJobColumn =
  | 'BRANCH'
  | 'COMMIT'
  | 'CREATED_AT'
  | 'FINISHED_AT'
  | 'JOB_STATUS'
  | 'NAME'
  | 'NAMESPACE'
  | 'PAUSED'
  | 'REPO'
  | 'REVISION'
  | 'RUN_PHASE'
  | '_CLUSTER'
  | '_HEALTH'
  | '_HEALTH_MESSAGE'
  | '_UPDATED_AT'
  | '_UPDATED_BY';

export type GitJobInput = {
  apiVersion?: string | null | undefined;
  kind?: string | null | undefined;
  metadata?: ObjectMetaInput | null | undefined;
  spec?: GitJobSpecInput | null | undefined;
  /** Ignored. */
  status?: unknown;
};

export type GitJobOrderBy = {
  direction?: SortDirection | null | undefined;
  field?: GitJobColumn | null | undefined;
  /** In place of field: a label's key. */
  label?: string | null | undefined;
  /** In place of field: a path such as spec.replicas. */
  path?: string | null | undefined;
};

export type GitJobSpecGitInput = {
  /** The branch to follow. With neither branch nor revision, the remote's default. */
  branch?: string | null | undefined;
  /** PEM certificates that sign the Git server's, in base64. */
  caBundle?: string | null | undefined;
  /** A basic-auth or ssh-auth Secret in the same namespace. */
  clientSecretName?: string | null | undefined;
  /** Accept any certificate from the Git server. */
  insecureSkipTLSVerify?: boolean | null | undefined;
  /** A semver range: the highest tag in it runs, in place of a branch. */
  onTag?: string | null | undefined;
  /** How new commits are found. Early versions of Rancher's controller poll only for `polling`. */
  provider?: string | null | undefined;
  /** The URL of the repository: HTTP, HTTPS or SSH. */
  repo?: string | null | undefined;
  /** A commit or tag to run instead of following a branch. */
  revision?: string | null | undefined;
  /** The webhook secret of Rancher's earliest controller. */
  secret?: string | null | undefined;
};

export type GitJobSpecInput = {
  /** Changing this starts a run. */
  forceUpdateGeneration?: number | null | undefined;
  /** Where the source comes from. */
  git?: GitJobSpecGitInput | null | undefined;
  jobSpec?: JobSpecInput | null | undefined;
  /** Seconds between polls; 0 means 15. */
  syncInterval?: number | null | undefined;
};

export type GitJobWhere = {
  _cluster?: StringFilter | null | undefined;
  _health?: HealthFilter | null | undefined;
  _healthMessage?: StringFilter | null | undefined;
  _path?: PathFilter | null | undefined;
  /** As the argument `search`, for use inside `or` and `not`. */
  _search?: string | null | undefined;
  _updatedAt?: DateTimeFilter | null | undefined;
  _updatedBy?: StringFilter | null | undefined;
  and?: Array<GitJobWhere> | null | undefined;
  branch?: StringFilter | null | undefined;
  commit?: StringFilter | null | undefined;
  createdAt?: DateTimeFilter | null | undefined;
  finishedAt?: DateTimeFilter | null | undefined;
  jobStatus?: StringFilter | null | undefined;
  name?: StringFilter | null | undefined;
  namespace?: StringFilter | null | undefined;
  not?: GitJobWhere | null | undefined;
  or?: Array<GitJobWhere> | null | undefined;
  paused?: BooleanFilter | null | undefined;
  repo?: StringFilter | null | undefined;
  revision?: StringFilter | null | undefined;
  runPhase?: RunPhaseFilter | null | undefined;
};

export type GitRepoVolumeSourceInput = {
  directory?: string | null | undefined;
  repository?: string | null | undefined;
  revision?: string | null | undefined;
};

export type GlusterfsVolumeSourceInput = {
  endpoints?: string | null | undefined;
  path?: string | null | undefined;
  readOnly?: boolean | null | undefined;
};

export type HttpGetActionInput = {
  host?: string | null | undefined;
  httpHeaders?: Array<HttpHeaderInput> | null | undefined;
  path?: string | null | undefined;
  port?: string | number | null | undefined;
  scheme?: string | null | undefined;
};

export type HttpHeaderInput = {
  name?: string | null | undefined;
  value?: string | null | undefined;
};

export type Health =
  | 'FAILED'
  | 'PROGRESSING'
  | 'READY'
  | 'SUSPENDED'
  | 'TERMINATING'
  | 'UNKNOWN';

export type HealthFilter = {
  eq?: Health | null | undefined;
  in?: Array<Health> | null | undefined;
  isNull?: boolean | null | undefined;
  ne?: Health | null | undefined;
  notIn?: Array<Health> | null | undefined;
};

export type HostAliasInput = {
  hostnames?: Array<string> | null | undefined;
  ip?: string | null | undefined;
};

export type HostPathVolumeSourceInput = {
  path?: string | null | undefined;
  type?: string | null | undefined;
};

export type IscsiVolumeSourceInput = {
  chapAuthDiscovery?: boolean | null | undefined;
  chapAuthSession?: boolean | null | undefined;
  fsType?: string | null | undefined;
  initiatorName?: string | null | undefined;
  iqn?: string | null | undefined;
  iscsiInterface?: string | null | undefined;
  lun?: number | null | undefined;
  portals?: Array<string> | null | undefined;
  readOnly?: boolean | null | undefined;
  secretRef?: LocalObjectReferenceInput | null | undefined;
  targetPortal?: string | null | undefined;
};

export type ImageVolumeSourceInput = {
  pullPolicy?: string | null | undefined;
  reference?: string | null | undefined;
};

export type JobSpecInput = {
  activeDeadlineSeconds?: number | null | undefined;
  backoffLimit?: number | null | undefined;
  backoffLimitPerIndex?: number | null | undefined;
  completionMode?: string | null | undefined;
  completions?: number | null | undefined;
  managedBy?: string | null | undefined;
  manualSelector?: boolean | null | undefined;
  maxFailedIndexes?: number | null | undefined;
  parallelism?: number | null | undefined;
  podFailurePolicy?: PodFailurePolicyInput | null | undefined;
  podReplacementPolicy?: string | null | undefined;
  selector?: LabelSelectorInput | null | undefined;
  successPolicy?: SuccessPolicyInput | null | undefined;
  suspend?: boolean | null | undefined;
  template?: PodTemplateSpecInput | null | undefined;
  ttlSecondsAfterFinished?: number | null | undefined;
};

export type KeyToPathInput = {
  key?: string | null | undefined;
  mode?: number | null | undefined;
  path?: string | null | undefined;
};

export type LabelSelectorInput = {
  matchExpressions?: Array<LabelSelectorRequirementInput> | null | undefined;
  matchLabels?: unknown;
};

export type LabelSelectorRequirementInput = {
  key?: string | null | undefined;
  operator?: string | null | undefined;
  values?: Array<string> | null | undefined;
};

export type LifecycleHandlerInput = {
  exec?: ExecActionInput | null | undefined;
  httpGet?: HttpGetActionInput | null | undefined;
  sleep?: SleepActionInput | null | undefined;
  tcpSocket?: TcpSocketActionInput | null | undefined;
};

export type LifecycleInput = {
  postStart?: LifecycleHandlerInput | null | undefined;
  preStop?: LifecycleHandlerInput | null | undefined;
  stopSignal?: string | null | undefined;
};

export type LocalObjectReferenceInput = {
  name?: string | null | undefined;
};

export type ManagedFieldsEntryInput = {
  apiVersion?: string | null | undefined;
  fieldsType?: string | null | undefined;
  fieldsV1?: unknown;
  manager?: string | null | undefined;
  operation?: string | null | undefined;
  subresource?: string | null | undefined;
  time?: string | null | undefined;
};

export type NfsVolumeSourceInput = {
  path?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  server?: string | null | undefined;
};

export type NodeAffinityInput = {
  preferredDuringSchedulingIgnoredDuringExecution?: Array<PreferredSchedulingTermInput> | null | undefined;
  requiredDuringSchedulingIgnoredDuringExecution?: NodeSelectorInput | null | undefined;
};

export type NodeColumn =
  | 'CPU_ALLOCATABLE'
  | 'CPU_CAPACITY'
  | 'CPU_REQUESTED'
  | 'CPU_REQUESTED_RATIO'
  | 'CPU_USED'
  | 'CPU_USED_RATIO'
  | 'CREATED_AT'
  | 'INSTANCE_TYPE'
  | 'INTERNAL_IP'
  | 'KUBELET_VERSION'
  | 'MEMORY_ALLOCATABLE'
  | 'MEMORY_CAPACITY'
  | 'MEMORY_REQUESTED'
  | 'MEMORY_REQUESTED_RATIO'
  | 'MEMORY_USED'
  | 'MEMORY_USED_RATIO'
  | 'NAME'
  | 'POD_COUNT'
  | 'PRESSURE'
  | 'READY'
  | 'ROLES'
  | 'SCHEDULABLE'
  | 'STATUS_TEXT'
  | 'TAINTS'
  | 'ZONE'
  | '_CLUSTER'
  | '_HEALTH'
  | '_HEALTH_MESSAGE'
  | '_UPDATED_AT'
  | '_UPDATED_BY';

export type NodeOrderBy = {
  direction?: SortDirection | null | undefined;
  field?: NodeColumn | null | undefined;
  /** In place of field: a label's key. */
  label?: string | null | undefined;
  /** In place of field: a path such as spec.replicas. */
  path?: string | null | undefined;
};

export type NodeSelectorInput = {
  nodeSelectorTerms?: Array<NodeSelectorTermInput> | null | undefined;
};

export type NodeSelectorRequirementInput = {
  key?: string | null | undefined;
  operator?: string | null | undefined;
  values?: Array<string> | null | undefined;
};

export type NodeSelectorTermInput = {
  matchExpressions?: Array<NodeSelectorRequirementInput> | null | undefined;
  matchFields?: Array<NodeSelectorRequirementInput> | null | undefined;
};

export type NodeWhere = {
  _cluster?: StringFilter | null | undefined;
  _health?: HealthFilter | null | undefined;
  _healthMessage?: StringFilter | null | undefined;
  _path?: PathFilter | null | undefined;
  /** As the argument `search`, for use inside `or` and `not`. */
  _search?: string | null | undefined;
  _updatedAt?: DateTimeFilter | null | undefined;
  _updatedBy?: StringFilter | null | undefined;
  and?: Array<NodeWhere> | null | undefined;
  cpuAllocatable?: NumberFilter | null | undefined;
  cpuCapacity?: NumberFilter | null | undefined;
  cpuRequested?: NumberFilter | null | undefined;
  cpuRequestedRatio?: NumberFilter | null | undefined;
  cpuUsed?: NumberFilter | null | undefined;
  cpuUsedRatio?: NumberFilter | null | undefined;
  createdAt?: DateTimeFilter | null | undefined;
  instanceType?: StringFilter | null | undefined;
  internalIP?: StringFilter | null | undefined;
  kubeletVersion?: StringFilter | null | undefined;
  memoryAllocatable?: NumberFilter | null | undefined;
  memoryCapacity?: NumberFilter | null | undefined;
  memoryRequested?: NumberFilter | null | undefined;
  memoryRequestedRatio?: NumberFilter | null | undefined;
  memoryUsed?: NumberFilter | null | undefined;
  memoryUsedRatio?: NumberFilter | null | undefined;
  name?: StringFilter | null | undefined;
  not?: NodeWhere | null | undefined;
  or?: Array<NodeWhere> | null | undefined;
  podCount?: NumberFilter | null | undefined;
  pressure?: StringFilter | null | undefined;
  ready?: BooleanFilter | null | undefined;
  roles?: StringFilter | null | undefined;
  schedulable?: BooleanFilter | null | undefined;
  statusText?: StringFilter | null | undefined;
  taints?: StringFilter | null | undefined;
  zone?: StringFilter | null | undefined;
};

export type NumberFilter = {
  eq?: number | null | undefined;
  gt?: number | null | undefined;
  gte?: number | null | undefined;
  in?: Array<number> | null | undefined;
  isNull?: boolean | null | undefined;
  lt?: number | null | undefined;
  lte?: number | null | undefined;
  ne?: number | null | undefined;
  notIn?: Array<number> | null | undefined;
};

export type ObjectFieldSelectorInput = {
  apiVersion?: string | null | undefined;
  fieldPath?: string | null | undefined;
};

export type ObjectMetaInput = {
  annotations?: unknown;
  clusterName?: string | null | undefined;
  creationTimestamp?: string | null | undefined;
  deletionGracePeriodSeconds?: number | null | undefined;
  deletionTimestamp?: string | null | undefined;
  finalizers?: Array<string> | null | undefined;
  generateName?: string | null | undefined;
  generation?: number | null | undefined;
  labels?: unknown;
  managedFields?: Array<ManagedFieldsEntryInput> | null | undefined;
  name?: string | null | undefined;
  namespace?: string | null | undefined;
  ownerReferences?: Array<OwnerReferenceInput> | null | undefined;
  resourceVersion?: string | null | undefined;
  selfLink?: string | null | undefined;
  uid?: string | null | undefined;
};

export type OwnerReferenceInput = {
  apiVersion?: string | null | undefined;
  blockOwnerDeletion?: boolean | null | undefined;
  controller?: boolean | null | undefined;
  kind?: string | null | undefined;
  name?: string | null | undefined;
  uid?: string | null | undefined;
};

export type PatchType =
  | 'JSON'
  | 'MERGE'
  | 'STRATEGIC';

export type PathFilter = {
  boolean?: BooleanFilter | null | undefined;
  /** A quantity counts as its number. */
  number?: NumberFilter | null | undefined;
  /** Such as spec.containers.image. Through a list, any item may match. */
  path: string;
  text?: StringFilter | null | undefined;
  time?: DateTimeFilter | null | undefined;
};

export type PersistentVolumeClaimSpecInput = {
  accessModes?: Array<string> | null | undefined;
  dataSource?: TypedLocalObjectReferenceInput | null | undefined;
  dataSourceRef?: TypedObjectReferenceInput | null | undefined;
  resources?: VolumeResourceRequirementsInput | null | undefined;
  selector?: LabelSelectorInput | null | undefined;
  storageClassName?: string | null | undefined;
  volumeAttributesClassName?: string | null | undefined;
  volumeMode?: string | null | undefined;
  volumeName?: string | null | undefined;
};

export type PersistentVolumeClaimTemplateInput = {
  metadata?: ObjectMetaInput | null | undefined;
  spec?: PersistentVolumeClaimSpecInput | null | undefined;
};

export type PersistentVolumeClaimVolumeSourceInput = {
  claimName?: string | null | undefined;
  readOnly?: boolean | null | undefined;
};

export type PhotonPersistentDiskVolumeSourceInput = {
  fsType?: string | null | undefined;
  pdID?: string | null | undefined;
};

export type PodAffinityInput = {
  preferredDuringSchedulingIgnoredDuringExecution?: Array<WeightedPodAffinityTermInput> | null | undefined;
  requiredDuringSchedulingIgnoredDuringExecution?: Array<PodAffinityTermInput> | null | undefined;
};

export type PodAffinityTermInput = {
  labelSelector?: LabelSelectorInput | null | undefined;
  matchLabelKeys?: Array<string> | null | undefined;
  mismatchLabelKeys?: Array<string> | null | undefined;
  namespaceSelector?: LabelSelectorInput | null | undefined;
  namespaces?: Array<string> | null | undefined;
  topologyKey?: string | null | undefined;
};

export type PodAntiAffinityInput = {
  preferredDuringSchedulingIgnoredDuringExecution?: Array<WeightedPodAffinityTermInput> | null | undefined;
  requiredDuringSchedulingIgnoredDuringExecution?: Array<PodAffinityTermInput> | null | undefined;
};

export type PodCertificateProjectionInput = {
  certificateChainPath?: string | null | undefined;
  credentialBundlePath?: string | null | undefined;
  keyPath?: string | null | undefined;
  keyType?: string | null | undefined;
  maxExpirationSeconds?: number | null | undefined;
  signerName?: string | null | undefined;
};

export type PodDnsConfigInput = {
  nameservers?: Array<string> | null | undefined;
  options?: Array<PodDnsConfigOptionInput> | null | undefined;
  searches?: Array<string> | null | undefined;
};

export type PodDnsConfigOptionInput = {
  name?: string | null | undefined;
  value?: string | null | undefined;
};

export type PodFailurePolicyInput = {
  rules?: Array<PodFailurePolicyRuleInput> | null | undefined;
};

export type PodFailurePolicyOnExitCodesRequirementInput = {
  containerName?: string | null | undefined;
  operator?: string | null | undefined;
  values?: Array<number> | null | undefined;
};

export type PodFailurePolicyOnPodConditionsPatternInput = {
  status?: string | null | undefined;
  type?: string | null | undefined;
};

export type PodFailurePolicyRuleInput = {
  action?: string | null | undefined;
  onExitCodes?: PodFailurePolicyOnExitCodesRequirementInput | null | undefined;
  onPodConditions?: Array<PodFailurePolicyOnPodConditionsPatternInput> | null | undefined;
};

export type PodOsInput = {
  name?: string | null | undefined;
};

export type PodReadinessGateInput = {
  conditionType?: string | null | undefined;
};

export type PodResourceClaimInput = {
  name?: string | null | undefined;
  resourceClaimName?: string | null | undefined;
  resourceClaimTemplateName?: string | null | undefined;
};

export type PodSchedulingGateInput = {
  name?: string | null | undefined;
};

export type PodSecurityContextInput = {
  appArmorProfile?: AppArmorProfileInput | null | undefined;
  fsGroup?: number | null | undefined;
  fsGroupChangePolicy?: string | null | undefined;
  runAsGroup?: number | null | undefined;
  runAsNonRoot?: boolean | null | undefined;
  runAsUser?: number | null | undefined;
  seLinuxChangePolicy?: string | null | undefined;
  seLinuxOptions?: SeLinuxOptionsInput | null | undefined;
  seccompProfile?: SeccompProfileInput | null | undefined;
  supplementalGroups?: Array<number> | null | undefined;
  supplementalGroupsPolicy?: string | null | undefined;
  sysctls?: Array<SysctlInput> | null | undefined;
  windowsOptions?: WindowsSecurityContextOptionsInput | null | undefined;
};

export type PodSpecInput = {
  activeDeadlineSeconds?: number | null | undefined;
  affinity?: AffinityInput | null | undefined;
  automountServiceAccountToken?: boolean | null | undefined;
  containers?: Array<ContainerInput> | null | undefined;
  dnsConfig?: PodDnsConfigInput | null | undefined;
  dnsPolicy?: string | null | undefined;
  enableServiceLinks?: boolean | null | undefined;
  ephemeralContainers?: Array<EphemeralContainerInput> | null | undefined;
  hostAliases?: Array<HostAliasInput> | null | undefined;
  hostIPC?: boolean | null | undefined;
  hostNetwork?: boolean | null | undefined;
  hostPID?: boolean | null | undefined;
  hostUsers?: boolean | null | undefined;
  hostname?: string | null | undefined;
  hostnameOverride?: string | null | undefined;
  imagePullSecrets?: Array<LocalObjectReferenceInput> | null | undefined;
  initContainers?: Array<ContainerInput> | null | undefined;
  nodeName?: string | null | undefined;
  nodeSelector?: unknown;
  os?: PodOsInput | null | undefined;
  overhead?: unknown;
  preemptionPolicy?: string | null | undefined;
  priority?: number | null | undefined;
  priorityClassName?: string | null | undefined;
  readinessGates?: Array<PodReadinessGateInput> | null | undefined;
  resourceClaims?: Array<PodResourceClaimInput> | null | undefined;
  resources?: ResourceRequirementsInput | null | undefined;
  restartPolicy?: string | null | undefined;
  runtimeClassName?: string | null | undefined;
  schedulerName?: string | null | undefined;
  schedulingGates?: Array<PodSchedulingGateInput> | null | undefined;
  securityContext?: PodSecurityContextInput | null | undefined;
  serviceAccount?: string | null | undefined;
  serviceAccountName?: string | null | undefined;
  setHostnameAsFQDN?: boolean | null | undefined;
  shareProcessNamespace?: boolean | null | undefined;
  subdomain?: string | null | undefined;
  terminationGracePeriodSeconds?: number | null | undefined;
  tolerations?: Array<TolerationInput> | null | undefined;
  topologySpreadConstraints?: Array<TopologySpreadConstraintInput> | null | undefined;
  volumes?: Array<VolumeInput> | null | undefined;
};

export type PodTemplateSpecInput = {
  metadata?: ObjectMetaInput | null | undefined;
  spec?: PodSpecInput | null | undefined;
};

export type PortworxVolumeSourceInput = {
  fsType?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  volumeID?: string | null | undefined;
};

export type PreferredSchedulingTermInput = {
  preference?: NodeSelectorTermInput | null | undefined;
  weight?: number | null | undefined;
};

export type ProbeInput = {
  exec?: ExecActionInput | null | undefined;
  failureThreshold?: number | null | undefined;
  grpc?: GrpcActionInput | null | undefined;
  httpGet?: HttpGetActionInput | null | undefined;
  initialDelaySeconds?: number | null | undefined;
  periodSeconds?: number | null | undefined;
  successThreshold?: number | null | undefined;
  tcpSocket?: TcpSocketActionInput | null | undefined;
  terminationGracePeriodSeconds?: number | null | undefined;
  timeoutSeconds?: number | null | undefined;
};

export type ProjectedVolumeSourceInput = {
  defaultMode?: number | null | undefined;
  sources?: Array<VolumeProjectionInput> | null | undefined;
};

export type QuobyteVolumeSourceInput = {
  group?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  registry?: string | null | undefined;
  tenant?: string | null | undefined;
  user?: string | null | undefined;
  volume?: string | null | undefined;
};

export type RbdVolumeSourceInput = {
  fsType?: string | null | undefined;
  image?: string | null | undefined;
  keyring?: string | null | undefined;
  monitors?: Array<string> | null | undefined;
  pool?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  secretRef?: LocalObjectReferenceInput | null | undefined;
  user?: string | null | undefined;
};

export type ResourceFieldSelectorInput = {
  containerName?: string | null | undefined;
  divisor?: string | number | null | undefined;
  resource?: string | null | undefined;
};

export type ResourceRequirementsInput = {
  claims?: Array<CoreResourceClaimInput> | null | undefined;
  limits?: unknown;
  requests?: unknown;
};

export type RunAction =
  | 'CREATE'
  | 'EVICT'
  | 'LEAVE'
  | 'PRUNE'
  | 'REPLACE'
  | 'SKIP'
  | 'UNCHANGED'
  | 'UPDATE';

/** What started a run: a trigger, a new commit, or the GitJob's creation or a change of its spec. */
export type RunCause =
  | 'CHANGE'
  | 'COMMIT'
  | 'TRIGGER';

export type RunPhase =
  | 'FAILED'
  | 'PENDING'
  | 'RUNNING'
  | 'SUCCEEDED'
  | 'SUPERSEDED';

export type RunPhaseFilter = {
  eq?: RunPhase | null | undefined;
  in?: Array<RunPhase> | null | undefined;
  isNull?: boolean | null | undefined;
  ne?: RunPhase | null | undefined;
  notIn?: Array<RunPhase> | null | undefined;
};

export type SeLinuxOptionsInput = {
  level?: string | null | undefined;
  role?: string | null | undefined;
  type?: string | null | undefined;
  user?: string | null | undefined;
};

export type ScaleIoVolumeSourceInput = {
  fsType?: string | null | undefined;
  gateway?: string | null | undefined;
  protectionDomain?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  secretRef?: LocalObjectReferenceInput | null | undefined;
  sslEnabled?: boolean | null | undefined;
  storageMode?: string | null | undefined;
  storagePool?: string | null | undefined;
  system?: string | null | undefined;
  volumeName?: string | null | undefined;
};

export type SeccompProfileInput = {
  localhostProfile?: string | null | undefined;
  type?: string | null | undefined;
};

export type SecretEnvSourceInput = {
  name?: string | null | undefined;
  optional?: boolean | null | undefined;
};

export type SecretKeySelectorInput = {
  key?: string | null | undefined;
  name?: string | null | undefined;
  optional?: boolean | null | undefined;
};

export type SecretProjectionInput = {
  items?: Array<KeyToPathInput> | null | undefined;
  name?: string | null | undefined;
  optional?: boolean | null | undefined;
};

export type SecretVolumeSourceInput = {
  defaultMode?: number | null | undefined;
  items?: Array<KeyToPathInput> | null | undefined;
  optional?: boolean | null | undefined;
  secretName?: string | null | undefined;
};

export type SecurityContextInput = {
  allowPrivilegeEscalation?: boolean | null | undefined;
  appArmorProfile?: AppArmorProfileInput | null | undefined;
  capabilities?: CapabilitiesInput | null | undefined;
  privileged?: boolean | null | undefined;
  procMount?: string | null | undefined;
  readOnlyRootFilesystem?: boolean | null | undefined;
  runAsGroup?: number | null | undefined;
  runAsNonRoot?: boolean | null | undefined;
  runAsUser?: number | null | undefined;
  seLinuxOptions?: SeLinuxOptionsInput | null | undefined;
  seccompProfile?: SeccompProfileInput | null | undefined;
  windowsOptions?: WindowsSecurityContextOptionsInput | null | undefined;
};

export type ServiceAccountTokenProjectionInput = {
  audience?: string | null | undefined;
  expirationSeconds?: number | null | undefined;
  path?: string | null | undefined;
};

export type SleepActionInput = {
  seconds?: number | null | undefined;
};

export type SortDirection =
  | 'ASC'
  | 'DESC';

export type StorageOsVolumeSourceInput = {
  fsType?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  secretRef?: LocalObjectReferenceInput | null | undefined;
  volumeName?: string | null | undefined;
  volumeNamespace?: string | null | undefined;
};

export type StringFilter = {
  contains?: string | null | undefined;
  eq?: string | null | undefined;
  in?: Array<string> | null | undefined;
  isNull?: boolean | null | undefined;
  ne?: string | null | undefined;
  notIn?: Array<string> | null | undefined;
  startsWith?: string | null | undefined;
};

export type SuccessPolicyInput = {
  rules?: Array<SuccessPolicyRuleInput> | null | undefined;
};

export type SuccessPolicyRuleInput = {
  succeededCount?: number | null | undefined;
  succeededIndexes?: string | null | undefined;
};

export type SysctlInput = {
  name?: string | null | undefined;
  value?: string | null | undefined;
};

export type TcpSocketActionInput = {
  host?: string | null | undefined;
  port?: string | number | null | undefined;
};

export type TolerationInput = {
  effect?: string | null | undefined;
  key?: string | null | undefined;
  operator?: string | null | undefined;
  tolerationSeconds?: number | null | undefined;
  value?: string | null | undefined;
};

export type TopologySpreadConstraintInput = {
  labelSelector?: LabelSelectorInput | null | undefined;
  matchLabelKeys?: Array<string> | null | undefined;
  maxSkew?: number | null | undefined;
  minDomains?: number | null | undefined;
  nodeAffinityPolicy?: string | null | undefined;
  nodeTaintsPolicy?: string | null | undefined;
  topologyKey?: string | null | undefined;
  whenUnsatisfiable?: string | null | undefined;
};

export type TypedLocalObjectReferenceInput = {
  apiGroup?: string | null | undefined;
  kind?: string | null | undefined;
  name?: string | null | undefined;
};

export type TypedObjectReferenceInput = {
  apiGroup?: string | null | undefined;
  kind?: string | null | undefined;
  name?: string | null | undefined;
  namespace?: string | null | undefined;
};

export type VolumeDeviceInput = {
  devicePath?: string | null | undefined;
  name?: string | null | undefined;
};

export type VolumeInput = {
  awsElasticBlockStore?: AwsElasticBlockStoreVolumeSourceInput | null | undefined;
  azureDisk?: AzureDiskVolumeSourceInput | null | undefined;
  azureFile?: AzureFileVolumeSourceInput | null | undefined;
  cephfs?: CephFsVolumeSourceInput | null | undefined;
  cinder?: CinderVolumeSourceInput | null | undefined;
  configMap?: ConfigMapVolumeSourceInput | null | undefined;
  csi?: CsiVolumeSourceInput | null | undefined;
  downwardAPI?: DownwardApiVolumeSourceInput | null | undefined;
  emptyDir?: EmptyDirVolumeSourceInput | null | undefined;
  ephemeral?: EphemeralVolumeSourceInput | null | undefined;
  fc?: FcVolumeSourceInput | null | undefined;
  flexVolume?: FlexVolumeSourceInput | null | undefined;
  flocker?: FlockerVolumeSourceInput | null | undefined;
  gcePersistentDisk?: GcePersistentDiskVolumeSourceInput | null | undefined;
  gitRepo?: GitRepoVolumeSourceInput | null | undefined;
  glusterfs?: GlusterfsVolumeSourceInput | null | undefined;
  hostPath?: HostPathVolumeSourceInput | null | undefined;
  image?: ImageVolumeSourceInput | null | undefined;
  iscsi?: IscsiVolumeSourceInput | null | undefined;
  name?: string | null | undefined;
  nfs?: NfsVolumeSourceInput | null | undefined;
  persistentVolumeClaim?: PersistentVolumeClaimVolumeSourceInput | null | undefined;
  photonPersistentDisk?: PhotonPersistentDiskVolumeSourceInput | null | undefined;
  portworxVolume?: PortworxVolumeSourceInput | null | undefined;
  projected?: ProjectedVolumeSourceInput | null | undefined;
  quobyte?: QuobyteVolumeSourceInput | null | undefined;
  rbd?: RbdVolumeSourceInput | null | undefined;
  scaleIO?: ScaleIoVolumeSourceInput | null | undefined;
  secret?: SecretVolumeSourceInput | null | undefined;
  storageos?: StorageOsVolumeSourceInput | null | undefined;
  vsphereVolume?: VsphereVirtualDiskVolumeSourceInput | null | undefined;
};

export type VolumeMountInput = {
  mountPath?: string | null | undefined;
  mountPropagation?: string | null | undefined;
  name?: string | null | undefined;
  readOnly?: boolean | null | undefined;
  recursiveReadOnly?: string | null | undefined;
  subPath?: string | null | undefined;
  subPathExpr?: string | null | undefined;
};

export type VolumeProjectionInput = {
  clusterTrustBundle?: ClusterTrustBundleProjectionInput | null | undefined;
  configMap?: ConfigMapProjectionInput | null | undefined;
  downwardAPI?: DownwardApiProjectionInput | null | undefined;
  podCertificate?: PodCertificateProjectionInput | null | undefined;
  secret?: SecretProjectionInput | null | undefined;
  serviceAccountToken?: ServiceAccountTokenProjectionInput | null | undefined;
};

export type VolumeResourceRequirementsInput = {
  limits?: unknown;
  requests?: unknown;
};

export type VsphereVirtualDiskVolumeSourceInput = {
  fsType?: string | null | undefined;
  storagePolicyID?: string | null | undefined;
  storagePolicyName?: string | null | undefined;
  volumePath?: string | null | undefined;
};

export type WeightedPodAffinityTermInput = {
  podAffinityTerm?: PodAffinityTermInput | null | undefined;
  weight?: number | null | undefined;
};

export type WindowsSecurityContextOptionsInput = {
  gmsaCredentialSpec?: string | null | undefined;
  gmsaCredentialSpecName?: string | null | undefined;
  hostProcess?: boolean | null | undefined;
  runAsUserName?: string | null | undefined;
};

export type ClustersSubscriptionVariables = Exact<{ [key: string]: never; }>;


export type ClustersSubscription = { clusters: Array<{ name: string, home: boolean, reachable: boolean, staleSince: string | null }> | null };

export type ViewerQueryVariables = Exact<{ [key: string]: never; }>;


export type ViewerQuery = { viewer: { username: string | null, groups: Array<string> | null } | null };

export type NamespacesQueryVariables = Exact<{
  cluster?: string | null | undefined;
  resource: string;
  verb: string;
}>;


export type NamespacesQuery = { viewer: { namespaces: Array<string> | null } | null };

export type CanQueryVariables = Exact<{
  cluster?: string | null | undefined;
  verb: string;
  resource: string;
  namespace?: string | null | undefined;
  name?: string | null | undefined;
}>;


export type CanQuery = { can: boolean | null };

export type WritableQueryVariables = Exact<{ [key: string]: never; }>;


export type WritableQuery = { resources: Array<{ plural: string | null, writable: boolean | null }> | null };

export type GitJobRowFragment = { id: string, _cluster: string | null, namespace: string | null, name: string, repo: string | null, branch: string | null, revision: string | null, commit: string | null, paused: boolean | null, _health: Health | null, _healthMessage: string | null, createdAt: string | null, metadata: { ownerReferences: Array<{ kind: string | null, name: string | null }> | null }, run: { id: string, generation: number, phase: RunPhase, done: boolean, cancelled: boolean, cause: RunCause | null, triggeredBy: string | null, commit: string | null, message: string | null, startedAt: string | null, finishedAt: string | null } | null };

export type RunFragment = { id: string, generation: number, phase: RunPhase, done: boolean, cancelled: boolean, cause: RunCause | null, triggeredBy: string | null, commit: string | null, message: string | null, startedAt: string | null, finishedAt: string | null };

export type GitJobsSubscriptionVariables = Exact<{
  clusters?: Array<string> | string | null | undefined;
  partial?: boolean | null | undefined;
  namespace?: string | null | undefined;
  search?: string | null | undefined;
  where?: GitJobWhere | null | undefined;
  orderBy?: Array<GitJobOrderBy> | GitJobOrderBy | null | undefined;
  first: number;
  after?: string | null | undefined;
}>;


export type GitJobsSubscription = { list: { totalCount: number, skipped: Array<{ cluster: string, code: string, message: string }>, pageInfo: { hasNextPage: boolean, endCursor: string | null }, items: Array<{ id: string, _cluster: string | null, namespace: string | null, name: string, repo: string | null, branch: string | null, revision: string | null, commit: string | null, paused: boolean | null, _health: Health | null, _healthMessage: string | null, createdAt: string | null, metadata: { ownerReferences: Array<{ kind: string | null, name: string | null }> | null }, run: { id: string, generation: number, phase: RunPhase, done: boolean, cancelled: boolean, cause: RunCause | null, triggeredBy: string | null, commit: string | null, message: string | null, startedAt: string | null, finishedAt: string | null } | null }> } | null };

export type GitJobCountsSubscriptionVariables = Exact<{
  clusters?: Array<string> | string | null | undefined;
  partial?: boolean | null | undefined;
  namespace?: string | null | undefined;
  search?: string | null | undefined;
  where?: GitJobWhere | null | undefined;
}>;


export type GitJobCountsSubscription = { gitJobs: { health: Array<{ value: unknown, count: number }> | null } | null };

export type UnsettledRunsSubscriptionVariables = Exact<{
  clusters?: Array<string> | string | null | undefined;
  partial?: boolean | null | undefined;
  namespace?: string | null | undefined;
}>;


export type UnsettledRunsSubscription = { gitJobs: { items: Array<{ _cluster: string | null, namespace: string | null, name: string, run: { id: string, generation: number, phase: RunPhase, done: boolean, cancelled: boolean, cause: RunCause | null, triggeredBy: string | null, commit: string | null, message: string | null, startedAt: string | null, finishedAt: string | null } | null }> } | null };

export type GitJobDetailsSubscriptionVariables = Exact<{
  cluster: string;
  namespace: string;
  name: string;
}>;


export type GitJobDetailsSubscription = { gitJobs: { items: Array<{ id: string, _cluster: string | null, namespace: string | null, name: string, repo: string | null, branch: string | null, revision: string | null, commit: string | null, paused: boolean | null, _health: Health | null, _healthMessage: string | null, createdAt: string | null, containers: unknown, spec: { git: { clientSecretName: string | null } | null } | null, runs: Array<{ id: string, generation: number, phase: RunPhase, done: boolean, cancelled: boolean, cause: RunCause | null, triggeredBy: string | null, commit: string | null, message: string | null, startedAt: string | null, finishedAt: string | null }> | null, metadata: { ownerReferences: Array<{ kind: string | null, name: string | null }> | null }, run: { id: string, generation: number, phase: RunPhase, done: boolean, cancelled: boolean, cause: RunCause | null, triggeredBy: string | null, commit: string | null, message: string | null, startedAt: string | null, finishedAt: string | null } | null }> } | null };

export type FollowRunSubscriptionVariables = Exact<{
  id: string | number;
}>;


export type FollowRunSubscription = { run: { id: string, generation: number, phase: RunPhase, done: boolean, cancelled: boolean, cause: RunCause | null, triggeredBy: string | null, commit: string | null, message: string | null, startedAt: string | null, finishedAt: string | null } | null };

export type RunLogsSubscriptionVariables = Exact<{
  id: string | number;
  tailLines: number;
}>;


export type RunLogsSubscription = { run: { logs: string | null } | null };

export type TriggerMutationVariables = Exact<{
  cluster: string;
  namespace: string;
  name: string;
  revision?: string | null | undefined;
  idempotencyKey: string;
}>;


export type TriggerMutation = { run: { id: string } | null };

export type CancelMutationVariables = Exact<{
  id: string | number;
}>;


export type CancelMutation = { cancelGitJobRun: { id: string } | null };

export type CreateMutationVariables = Exact<{
  cluster: string;
  input: GitJobInput;
}>;


export type CreateMutation = { createGitJob: { id: string } | null };

export type PatchMutationVariables = Exact<{
  cluster: string;
  namespace: string;
  name: string;
  patch: unknown;
  type?: PatchType | null | undefined;
}>;


export type PatchMutation = { patchGitJob: { id: string } | null };

export type DeleteMutationVariables = Exact<{
  cluster: string;
  namespace: string;
  name: string;
}>;


export type DeleteMutation = { deleteGitJob: { id: string } | null };

export type NodeRowFragment = { id: string, _cluster: string | null, name: string, _health: Health | null, _healthMessage: string | null, ready: boolean | null, schedulable: boolean | null, pressure: Array<string> | null, taints: Array<string> | null, roles: Array<string> | null, kubeletVersion: string | null, zone: string | null, cpu: { requested: number | null, allocatable: number | null } | null, memory: { requested: number | null, allocatable: number | null } | null };

export type NodesSubscriptionVariables = Exact<{
  clusters?: Array<string> | string | null | undefined;
  partial?: boolean | null | undefined;
  search?: string | null | undefined;
  where?: NodeWhere | null | undefined;
  orderBy?: Array<NodeOrderBy> | NodeOrderBy | null | undefined;
  first: number;
  after?: string | null | undefined;
}>;


export type NodesSubscription = { list: { totalCount: number, skipped: Array<{ cluster: string, code: string, message: string }>, pageInfo: { hasNextPage: boolean, endCursor: string | null }, items: Array<{ id: string, _cluster: string | null, name: string, _health: Health | null, _healthMessage: string | null, ready: boolean | null, schedulable: boolean | null, pressure: Array<string> | null, taints: Array<string> | null, roles: Array<string> | null, kubeletVersion: string | null, zone: string | null, cpu: { requested: number | null, allocatable: number | null } | null, memory: { requested: number | null, allocatable: number | null } | null }> } | null };

export type NodeCountsSubscriptionVariables = Exact<{
  clusters?: Array<string> | string | null | undefined;
  partial?: boolean | null | undefined;
  search?: string | null | undefined;
  where?: NodeWhere | null | undefined;
}>;


export type NodeCountsSubscription = { nodes: { ready: Array<{ value: unknown, count: number, health: Array<{ value: unknown, count: number }> | null }> | null, schedulable: Array<{ value: unknown, count: number }> | null } | null };

export type NodeTotalSubscriptionVariables = Exact<{
  clusters?: Array<string> | string | null | undefined;
  partial?: boolean | null | undefined;
  search?: string | null | undefined;
  where?: NodeWhere | null | undefined;
}>;


export type NodeTotalSubscription = { nodes: { totalCount: number } | null };

export type NodeDetailsSubscriptionVariables = Exact<{
  cluster: string;
  name: string;
}>;


export type NodeDetailsSubscription = { nodes: { items: Array<{ instanceType: string | null, internalIP: string | null, createdAt: string | null, id: string, _cluster: string | null, name: string, _health: Health | null, _healthMessage: string | null, ready: boolean | null, schedulable: boolean | null, pressure: Array<string> | null, taints: Array<string> | null, roles: Array<string> | null, kubeletVersion: string | null, zone: string | null, status: { conditions: Array<{ status: string | null, reason: string | null, message: string | null, lastTransitionTime: string | null, id: string | null }> | null } | null, pods: { totalCount: number, items: Array<{ id: string, namespace: string | null, name: string, statusText: string | null, _health: Health | null, restarts: number | null, createdAt: string | null }> } | null, events: { totalCount: number, items: Array<{ id: string, type: string | null, reason: string | null, message: string | null, lastSeen: string | null, count: number | null, series: { count: number | null } | null }> } | null, cpu: { requested: number | null, allocatable: number | null } | null, memory: { requested: number | null, allocatable: number | null } | null }> } | null };

export type PodsLeftSubscriptionVariables = Exact<{
  cluster: string;
  name: string;
}>;


export type PodsLeftSubscription = { nodes: { items: Array<{ pods: { totalCount: number, items: Array<{ namespace: string | null, name: string, _health: Health | null }> } | null }> } | null };

export type CordonMutationVariables = Exact<{
  cluster: string;
  name: string;
}>;


export type CordonMutation = { run: { id: string } | null };

export type UncordonMutationVariables = Exact<{
  cluster: string;
  name: string;
}>;


export type UncordonMutation = { run: { id: string } | null };

export type DrainMutationVariables = Exact<{
  cluster: string;
  name: string;
  force?: boolean | null | undefined;
  deleteEmptyDirData?: boolean | null | undefined;
  dryRun?: boolean | null | undefined;
  waitSeconds?: number | null | undefined;
}>;


export type DrainMutation = { run: { phase: RunPhase, message: string | null, objects: Array<{ namespace: string | null, name: string, action: RunAction, phase: RunPhase, message: string | null }> | null } | null };

export type DrainRunFragment = { phase: RunPhase, message: string | null, objects: Array<{ namespace: string | null, name: string, action: RunAction, phase: RunPhase, message: string | null }> | null };

export type NodeUseSubscriptionVariables = Exact<{
  clusters?: Array<string> | string | null | undefined;
  partial?: boolean | null | undefined;
  names: Array<string> | string;
}>;


export type NodeUseSubscription = { nodes: { items: Array<{ id: string, _cluster: string | null, cpuUsed: number | null, memoryUsed: number | null }> } | null };

export type PodUseSubscriptionVariables = Exact<{
  cluster: string;
  name: string;
}>;


export type PodUseSubscription = { nodes: { items: Array<{ cpuUsed: number | null, memoryUsed: number | null, pods: { items: Array<{ id: string, cpuUsed: number | null, memoryUsed: number | null }> } | null }> } | null };

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const RunFragmentDoc = new TypedDocumentString(`
    fragment Run on GitJobRun {
  id
  generation
  phase
  done
  cancelled
  cause
  triggeredBy
  commit
  message
  startedAt
  finishedAt
}
    `, {"fragmentName":"Run"}) as unknown as TypedDocumentString<RunFragment, unknown>;
export const GitJobRowFragmentDoc = new TypedDocumentString(`
    fragment GitJobRow on GitJob {
  id
  _cluster
  namespace
  name
  repo
  branch
  revision
  commit
  paused
  _health
  _healthMessage
  createdAt
  metadata {
    ownerReferences {
      kind
      name
    }
  }
  run {
    ...Run
  }
}
    fragment Run on GitJobRun {
  id
  generation
  phase
  done
  cancelled
  cause
  triggeredBy
  commit
  message
  startedAt
  finishedAt
}`, {"fragmentName":"GitJobRow"}) as unknown as TypedDocumentString<GitJobRowFragment, unknown>;
export const NodeRowFragmentDoc = new TypedDocumentString(`
    fragment NodeRow on Node {
  id
  _cluster
  name
  _health
  _healthMessage
  ready
  schedulable
  pressure
  taints
  roles
  kubeletVersion
  zone
  cpu: resource(name: "cpu") {
    requested
    allocatable
  }
  memory: resource(name: "memory") {
    requested
    allocatable
  }
}
    `, {"fragmentName":"NodeRow"}) as unknown as TypedDocumentString<NodeRowFragment, unknown>;
export const DrainRunFragmentDoc = new TypedDocumentString(`
    fragment DrainRun on Run {
  phase
  message
  objects {
    namespace
    name
    action
    phase
    message
  }
}
    `, {"fragmentName":"DrainRun"}) as unknown as TypedDocumentString<DrainRunFragment, unknown>;
export const ClustersDocument = new TypedDocumentString(`
    subscription Clusters {
  clusters {
    name
    home
    reachable
    staleSince
  }
}
    `) as unknown as TypedDocumentString<ClustersSubscription, ClustersSubscriptionVariables>;
export const ViewerDocument = new TypedDocumentString(`
    query Viewer {
  viewer {
    username
    groups
  }
}
    `) as unknown as TypedDocumentString<ViewerQuery, ViewerQueryVariables>;
export const NamespacesDocument = new TypedDocumentString(`
    query Namespaces($cluster: String, $resource: String!, $verb: String!) {
  viewer(cluster: $cluster) {
    namespaces(resource: $resource, verb: $verb)
  }
}
    `) as unknown as TypedDocumentString<NamespacesQuery, NamespacesQueryVariables>;
export const CanDocument = new TypedDocumentString(`
    query Can($cluster: String, $verb: String!, $resource: String!, $namespace: String, $name: String) {
  can(
    cluster: $cluster
    verb: $verb
    resource: $resource
    namespace: $namespace
    name: $name
  )
}
    `) as unknown as TypedDocumentString<CanQuery, CanQueryVariables>;
export const WritableDocument = new TypedDocumentString(`
    query Writable {
  resources {
    plural
    writable
  }
}
    `) as unknown as TypedDocumentString<WritableQuery, WritableQueryVariables>;
export const GitJobsDocument = new TypedDocumentString(`
    subscription GitJobs($clusters: [String!], $partial: Boolean, $namespace: String, $search: String, $where: GitJobWhere, $orderBy: [GitJobOrderBy!], $first: Int!, $after: String) {
  list: gitJobs(
    clusters: $clusters
    partial: $partial
    namespace: $namespace
    onlyPermitted: true
    search: $search
    where: $where
    orderBy: $orderBy
    first: $first
    after: $after
  ) {
    totalCount
    skipped {
      cluster
      code
      message
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    items {
      ...GitJobRow
    }
  }
}
    fragment GitJobRow on GitJob {
  id
  _cluster
  namespace
  name
  repo
  branch
  revision
  commit
  paused
  _health
  _healthMessage
  createdAt
  metadata {
    ownerReferences {
      kind
      name
    }
  }
  run {
    ...Run
  }
}
fragment Run on GitJobRun {
  id
  generation
  phase
  done
  cancelled
  cause
  triggeredBy
  commit
  message
  startedAt
  finishedAt
}`) as unknown as TypedDocumentString<GitJobsSubscription, GitJobsSubscriptionVariables>;
export const GitJobCountsDocument = new TypedDocumentString(`
    subscription GitJobCounts($clusters: [String!], $partial: Boolean, $namespace: String, $search: String, $where: GitJobWhere) {
  gitJobs(
    clusters: $clusters
    partial: $partial
    namespace: $namespace
    onlyPermitted: true
    search: $search
    where: $where
  ) {
    health: groupBy(field: _HEALTH) {
      value
      count
    }
  }
}
    `) as unknown as TypedDocumentString<GitJobCountsSubscription, GitJobCountsSubscriptionVariables>;
export const UnsettledRunsDocument = new TypedDocumentString(`
    subscription UnsettledRuns($clusters: [String!], $partial: Boolean, $namespace: String) {
  gitJobs(
    clusters: $clusters
    partial: $partial
    namespace: $namespace
    onlyPermitted: true
    where: {_health: {in: [PROGRESSING, SUSPENDED]}}
    orderBy: {field: _HEALTH}
    first: 200
  ) {
    items {
      _cluster
      namespace
      name
      run {
        ...Run
      }
    }
  }
}
    fragment Run on GitJobRun {
  id
  generation
  phase
  done
  cancelled
  cause
  triggeredBy
  commit
  message
  startedAt
  finishedAt
}`) as unknown as TypedDocumentString<UnsettledRunsSubscription, UnsettledRunsSubscriptionVariables>;
export const GitJobDetailsDocument = new TypedDocumentString(`
    subscription GitJobDetails($cluster: String!, $namespace: String!, $name: String!) {
  gitJobs(clusters: [$cluster], namespace: $namespace, where: {name: {eq: $name}}) {
    items {
      ...GitJobRow
      spec {
        git {
          clientSecretName
        }
      }
      containers: raw(path: "spec.jobSpec.template.spec.containers")
      runs {
        ...Run
      }
    }
  }
}
    fragment GitJobRow on GitJob {
  id
  _cluster
  namespace
  name
  repo
  branch
  revision
  commit
  paused
  _health
  _healthMessage
  createdAt
  metadata {
    ownerReferences {
      kind
      name
    }
  }
  run {
    ...Run
  }
}
fragment Run on GitJobRun {
  id
  generation
  phase
  done
  cancelled
  cause
  triggeredBy
  commit
  message
  startedAt
  finishedAt
}`) as unknown as TypedDocumentString<GitJobDetailsSubscription, GitJobDetailsSubscriptionVariables>;
export const FollowRunDocument = new TypedDocumentString(`
    subscription FollowRun($id: ID!) {
  run: gitJobRun(id: $id) {
    ...Run
  }
}
    fragment Run on GitJobRun {
  id
  generation
  phase
  done
  cancelled
  cause
  triggeredBy
  commit
  message
  startedAt
  finishedAt
}`) as unknown as TypedDocumentString<FollowRunSubscription, FollowRunSubscriptionVariables>;
export const RunLogsDocument = new TypedDocumentString(`
    subscription RunLogs($id: ID!, $tailLines: Int!) {
  run: gitJobRun(id: $id) {
    logs(tailLines: $tailLines)
  }
}
    `) as unknown as TypedDocumentString<RunLogsSubscription, RunLogsSubscriptionVariables>;
export const TriggerDocument = new TypedDocumentString(`
    mutation Trigger($cluster: String!, $namespace: String!, $name: String!, $revision: String, $idempotencyKey: String!) {
  run: triggerGitJob(
    cluster: $cluster
    namespace: $namespace
    name: $name
    revision: $revision
    idempotencyKey: $idempotencyKey
  ) {
    id
  }
}
    `) as unknown as TypedDocumentString<TriggerMutation, TriggerMutationVariables>;
export const CancelDocument = new TypedDocumentString(`
    mutation Cancel($id: ID!) {
  cancelGitJobRun(id: $id) {
    id
  }
}
    `) as unknown as TypedDocumentString<CancelMutation, CancelMutationVariables>;
export const CreateDocument = new TypedDocumentString(`
    mutation Create($cluster: String!, $input: GitJobInput!) {
  createGitJob(cluster: $cluster, input: $input) {
    id
  }
}
    `) as unknown as TypedDocumentString<CreateMutation, CreateMutationVariables>;
export const PatchDocument = new TypedDocumentString(`
    mutation Patch($cluster: String!, $namespace: String!, $name: String!, $patch: JSON!, $type: PatchType = MERGE) {
  patchGitJob(
    cluster: $cluster
    namespace: $namespace
    name: $name
    patch: $patch
    type: $type
  ) {
    id
  }
}
    `) as unknown as TypedDocumentString<PatchMutation, PatchMutationVariables>;
export const DeleteDocument = new TypedDocumentString(`
    mutation Delete($cluster: String!, $namespace: String!, $name: String!) {
  deleteGitJob(cluster: $cluster, namespace: $namespace, name: $name) {
    id
  }
}
    `) as unknown as TypedDocumentString<DeleteMutation, DeleteMutationVariables>;
export const NodesDocument = new TypedDocumentString(`
    subscription Nodes($clusters: [String!], $partial: Boolean, $search: String, $where: NodeWhere, $orderBy: [NodeOrderBy!], $first: Int!, $after: String) {
  list: nodes(
    clusters: $clusters
    partial: $partial
    search: $search
    where: $where
    orderBy: $orderBy
    first: $first
    after: $after
  ) {
    totalCount
    skipped {
      cluster
      code
      message
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    items {
      ...NodeRow
    }
  }
}
    fragment NodeRow on Node {
  id
  _cluster
  name
  _health
  _healthMessage
  ready
  schedulable
  pressure
  taints
  roles
  kubeletVersion
  zone
  cpu: resource(name: "cpu") {
    requested
    allocatable
  }
  memory: resource(name: "memory") {
    requested
    allocatable
  }
}`) as unknown as TypedDocumentString<NodesSubscription, NodesSubscriptionVariables>;
export const NodeCountsDocument = new TypedDocumentString(`
    subscription NodeCounts($clusters: [String!], $partial: Boolean, $search: String, $where: NodeWhere) {
  nodes(clusters: $clusters, partial: $partial, search: $search, where: $where) {
    ready: groupBy(field: READY) {
      value
      count
      health: groupBy(field: _HEALTH) {
        value
        count
      }
    }
    schedulable: groupBy(field: SCHEDULABLE) {
      value
      count
    }
  }
}
    `) as unknown as TypedDocumentString<NodeCountsSubscription, NodeCountsSubscriptionVariables>;
export const NodeTotalDocument = new TypedDocumentString(`
    subscription NodeTotal($clusters: [String!], $partial: Boolean, $search: String, $where: NodeWhere) {
  nodes(clusters: $clusters, partial: $partial, search: $search, where: $where) {
    totalCount
  }
}
    `) as unknown as TypedDocumentString<NodeTotalSubscription, NodeTotalSubscriptionVariables>;
export const NodeDetailsDocument = new TypedDocumentString(`
    subscription NodeDetails($cluster: String!, $name: String!) {
  nodes(clusters: [$cluster], where: {name: {eq: $name}}) {
    items {
      ...NodeRow
      instanceType
      internalIP
      createdAt
      status {
        conditions {
          id: type
          status
          reason
          message
          lastTransitionTime
        }
      }
      pods(onlyPermitted: true, first: 250) {
        totalCount
        items {
          id
          namespace
          name
          statusText
          _health
          restarts
          createdAt
        }
      }
      events(
        onlyPermitted: true
        orderBy: {field: LAST_SEEN, direction: DESC}
        first: 20
      ) {
        totalCount
        items {
          id
          type
          reason
          message
          lastSeen
          count
          series {
            count
          }
        }
      }
    }
  }
}
    fragment NodeRow on Node {
  id
  _cluster
  name
  _health
  _healthMessage
  ready
  schedulable
  pressure
  taints
  roles
  kubeletVersion
  zone
  cpu: resource(name: "cpu") {
    requested
    allocatable
  }
  memory: resource(name: "memory") {
    requested
    allocatable
  }
}`) as unknown as TypedDocumentString<NodeDetailsSubscription, NodeDetailsSubscriptionVariables>;
export const PodsLeftDocument = new TypedDocumentString(`
    subscription PodsLeft($cluster: String!, $name: String!) {
  nodes(clusters: [$cluster], where: {name: {eq: $name}}) {
    items {
      pods(first: 1000) {
        totalCount
        items {
          namespace
          name
          _health
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<PodsLeftSubscription, PodsLeftSubscriptionVariables>;
export const CordonDocument = new TypedDocumentString(`
    mutation Cordon($cluster: String!, $name: String!) {
  run: cordonNode(cluster: $cluster, name: $name) {
    id
  }
}
    `) as unknown as TypedDocumentString<CordonMutation, CordonMutationVariables>;
export const UncordonDocument = new TypedDocumentString(`
    mutation Uncordon($cluster: String!, $name: String!) {
  run: uncordonNode(cluster: $cluster, name: $name) {
    id
  }
}
    `) as unknown as TypedDocumentString<UncordonMutation, UncordonMutationVariables>;
export const DrainDocument = new TypedDocumentString(`
    mutation Drain($cluster: String!, $name: String!, $force: Boolean, $deleteEmptyDirData: Boolean, $dryRun: Boolean, $waitSeconds: Int) {
  run: drainNode(
    cluster: $cluster
    name: $name
    force: $force
    deleteEmptyDirData: $deleteEmptyDirData
    dryRun: $dryRun
    waitSeconds: $waitSeconds
  ) {
    ...DrainRun
  }
}
    fragment DrainRun on Run {
  phase
  message
  objects {
    namespace
    name
    action
    phase
    message
  }
}`) as unknown as TypedDocumentString<DrainMutation, DrainMutationVariables>;
export const NodeUseDocument = new TypedDocumentString(`
    subscription NodeUse($clusters: [String!], $partial: Boolean, $names: [String!]!) {
  nodes(clusters: $clusters, partial: $partial, where: {name: {in: $names}}) {
    items {
      id
      _cluster
      cpuUsed
      memoryUsed
    }
  }
}
    `) as unknown as TypedDocumentString<NodeUseSubscription, NodeUseSubscriptionVariables>;
export const PodUseDocument = new TypedDocumentString(`
    subscription PodUse($cluster: String!, $name: String!) {
  nodes(clusters: [$cluster], where: {name: {eq: $name}}) {
    items {
      cpuUsed
      memoryUsed
      pods(onlyPermitted: true, first: 250) {
        items {
          id
          cpuUsed
          memoryUsed
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<PodUseSubscription, PodUseSubscriptionVariables>;