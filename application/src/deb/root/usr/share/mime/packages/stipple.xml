<?xml version="1.0" encoding="UTF-8"?>
<!-- The types that Stipple opens and shared-mime-info lacks. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-stipple-project">
    <comment>Stipple project</comment>
    <icon name="stipple"/>
    <glob pattern="*.stipple"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY cloud, mesh or splats</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/x-gaussian-splats">
    <comment>Gaussian splats</comment>
    <glob pattern="*.spz"/>
    <glob pattern="*.sog"/>
    <glob pattern="*.splat"/>
    <glob pattern="*.ksplat"/>
  </mime-type>
  <mime-type type="model/x-pcd">
    <comment>PCD point cloud</comment>
    <glob pattern="*.pcd"/>
    <!-- Kodak's Photo CD has the same extension. -->
    <magic>
      <match type="string" offset="0" value="# .PCD"/>
      <match type="string" offset="0" value="VERSION"/>
    </magic>
  </mime-type>
  <mime-type type="model/e57">
    <comment>E57 point cloud</comment>
    <glob pattern="*.e57"/>
  </mime-type>
  <mime-type type="application/vnd.las">
    <comment>LAS point cloud</comment>
    <glob pattern="*.las"/>
  </mime-type>
  <mime-type type="application/vnd.laszip">
    <comment>LAZ point cloud</comment>
    <glob pattern="*.laz"/>
  </mime-type>
</mime-info>
