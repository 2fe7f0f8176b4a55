// Profiles as JSON. The keys are those of the TOML files.
import type { Profile, ProfileCheck, ProfileReview, Resolution, Step } from "../profiles/profile.ts";

const stepRecord = ({ name, purpose, appliesWhen, requiredWhen }: Step) => ({
  name,
  purpose,
  applies_when: appliesWhen,
  required_when: requiredWhen,
});

const checkRecord = (check: ProfileCheck) => ({
  ...stepRecord(check),
  command_template: check.commandTemplate,
  run_from: check.runFrom,
  required_inputs: check.requiredInputs,
  notes: check.notes,
  agent_should_run_directly: check.agentShouldRunDirectly,
});

const reviewRecord = (review: ProfileReview) => ({
  ...stepRecord(review),
  backend: review.backend,
  dispatch_hint: review.dispatchHint,
  instructions: review.instructions,
});

export const listedProfileRecord = ({ name, title, summary, source, file }: Profile) => ({
  name,
  title,
  summary,
  source,
  file: file ?? null,
});

export const stepRecords = ({ checks, reviews }: Profile) => ({
  checks: checks.map(checkRecord),
  reviews: reviews.map(reviewRecord),
});

export const profileRecord = (profile: Profile) => ({
  ...listedProfileRecord(profile),
  target_hint: profile.targetHint,
  instructions: profile.instructions,
  ...stepRecords(profile),
});

export const resolutionRecord = ({ profile, by, file, binding }: Resolution) => ({
  profile: profile.name,
  by,
  file: file ?? null,
  target: binding ? { name: binding.name, path: binding.folder } : null,
});
