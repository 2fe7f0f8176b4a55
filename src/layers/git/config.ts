/** Git's settings, with the last value of each. Section and variable names are lowercase. */
export type Config = ReadonlyMap<string, string>;

export function isOn(config: Config, key: string, otherwise = false): boolean {
  const value = config.get(key);
  return value === undefined ? otherwise : !/^(false|no|off|0|)$/i.test(value);
}
